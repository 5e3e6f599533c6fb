import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../kernel/refusal.ts';
import { refusalFor } from './failures.ts';
import type { Logger } from './sdk-types.ts';
import { ACTIVITY, BEAT_MS, type Server } from './server.ts';

export interface Task {
  id: string;
  input: unknown;
  /** Aborts when it is cancelled, has been given up, or polling ends. */
  signal: AbortSignal;
  beat(details: unknown): void;
  /** Whether its result is still wanted. It waits out an outage, in which Temporal would drop that result. */
  isWanted(): Promise<boolean>;
}

export interface Queue {
  name: string;
  slots: number;
  take(task: Task): Promise<unknown>;
}

const quiet = () => {};
const SILENT: Logger = { log: quiet, trace: quiet, debug: quiet, info: quiet, warn: quiet, error: quiet };

/** Takes tasks from these queues until `signal` aborts, and returns once those under way have ended. Once a process. */
export async function poll(server: Server, identity: string, queues: Queue[], signal: AbortSignal) {
  const { sdk, namespace, access, address } = server;
  const { Runtime, NativeConnection, Worker } = sdk('worker');
  Runtime.install({
    logger: SILENT,
    shutdownSignals: [],
    telemetryOptions: { logging: { filter: 'off', forward: {} } },
  });

  function taskOf(input: unknown): Task {
    const context = sdk('activity').Context.current();
    const { activityId: id, taskToken } = context.info;
    async function isWanted() {
      for (; ; await sleep(BEAT_MS)) {
        const held = await server.isStillHeld(taskToken);
        if (held !== undefined || signal.aborted) return !!held;
      }
    }
    return { id, input, isWanted, signal: context.cancellationSignal, beat: (details) => context.heartbeat(details) };
  }

  const refuse = (error: unknown) => Promise.reject(refusalFor(error, address, namespace));
  const connection = await NativeConnection.connect(access).catch(refuse);
  const workers = await Promise.all(
    queues.map(({ name, slots, take }) =>
      Worker.create({
        ...{ connection, namespace, identity, taskQueue: name },
        // Temporal would keep the words of an error, unsealed.
        activities: {
          [ACTIVITY]: (input: unknown) =>
            take(taskOf(input)).catch((error) => server.say(`A job failed here: ${messageOf(error)}`)),
        },
        maxConcurrentActivityTaskExecutions: slots,
        defaultHeartbeatThrottleInterval: BEAT_MS / 2,
      }),
    ),
  ).catch(refuse);
  function stop() {
    for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
  }
  const running = workers.map((worker) => worker.run().finally(stop));
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  await Promise.allSettled(running);
  await connection.close();
  await Promise.all(running).catch(refuse);
}
