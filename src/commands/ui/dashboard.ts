import { createHmac } from 'node:crypto';
import * as v from 'valibot';
import { machineKey } from '../../project/owner-key.ts';
import type { Dashboard, Session } from '../../project/session.ts';
import type { InputOf } from '../command.ts';
import { flag, whole } from '../inputs.ts';

// Apart, so that an agent's dashboard does not take the address that the owner's browser knows.
const FIRST_PORT = { owner: 7420, agent: 7440 };
const PORTS_TRIED = 20;

export const dashboardFlags = {
  port: v.optional(whole(`By default the first free one from ${FIRST_PORT.owner}; 0 takes any.`, 0, 65_535)),
  open: flag('Show it in your browser.', true),
};

/** A dashboard on `root` that acts as `caller` does, with nothing that reaches their terminal. */
export function dashboardFor(caller: Session, root: string, { port, open }: InputOf<typeof dashboardFlags>): Dashboard {
  const { env, writer, interruption, serveAgent } = caller;
  const whose = writer.by === 'person' ? 'owner' : 'agent';
  // Stored nowhere, so it is exactly as hard to come by as the key. An agent's does not open the owner's dashboard.
  const secret = createHmac('sha256', machineKey(caller).secret.export({ type: 'pkcs8', format: 'der' }))
    .update(`muster dashboard of the ${whose}`)
    .digest('hex');
  return {
    session: { cwd: root, env, interruption, serveAgent, writer: { ...writer, via: 'ui' }, say() {} },
    secret,
    ports: port === undefined ? Array.from({ length: PORTS_TRIED }, (_, step) => FIRST_PORT[whose] + step) : [port],
    open: open && whose === 'owner',
  };
}
