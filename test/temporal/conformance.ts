// Compiles only if the real SDK is what Muster takes it for.
import * as activity from '@temporalio/activity';
import * as client from '@temporalio/client';
import * as worker from '@temporalio/worker';
import type { Sdk } from '../../src/fleet/temporal/sdk-types.ts';

({ activity, client, worker }) satisfies Sdk<client.Connection, worker.NativeConnection>;
