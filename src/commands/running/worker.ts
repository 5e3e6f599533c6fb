import * as v from 'valibot';
import { count } from '../../kernel/text.ts';
import { defineCommand } from '../command.ts';
import { text, whole } from '../inputs.ts';

export default defineCommand({
  input: {
    fleet: text('The Temporal server (host:port).'),
    parallel: v.optional(whole("How many agents this machine runs at once, in place of its clone's config.", 1, 256)),
  },
  help: `Run it in a clone, on an enrolled machine that has the agent. It goes on until Ctrl-C or "muster stop", and then hands
its jobs back with their work. For a real cluster set TEMPORAL_NAMESPACE, with TEMPORAL_API_KEY or TEMPORAL_TLS.

Examples:
  muster worker --fleet localhost:7233 --parallel 2`,
  run: async ({ fleet, parallel }, context) =>
    (await import('../../fleet/worker/work.ts')).workForFleet(context, fleet, parallel),
  show: ({ machine, jobs }) => `${machine} has left the fleet, after ${count(jobs, 'job')}.`,
});
