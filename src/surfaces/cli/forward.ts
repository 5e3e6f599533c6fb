import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Printed } from '../../project/session.ts';

/** Inside a worker's checkout the ledger is out of reach, so the run that made the checkout serves the command. */
export async function forward(bridge: string, args: string[]) {
  const socket = connect({ path: readFileSync(bridge, 'utf8'), allowHalfOpen: true });
  socket.end(JSON.stringify(args));
  return (await json(socket)) as Printed;
}
