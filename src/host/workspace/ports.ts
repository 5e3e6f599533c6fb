import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { codeOf, Refusal } from '../../kernel/refusal.ts';
import { type Release, tryLock } from '../lock.ts';

// Below the ports that the kernel hands out by itself, and above those that development servers like.
const FIRST_PORT = 20_000;
const RANGE = 20;
const RANGES = 600;

export interface Ports {
  first: number;
  last: number;
  release: Release;
}

const isFree = (port: number) =>
  new Promise<boolean>((resolve) => {
    const server = createServer().on('error', (error) => resolve(codeOf(error) !== 'EADDRINUSE'));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
  });

/** A range that no other live workspace of this user has, in any Muster process. */
export async function reservePorts(tempRoot: string): Promise<Ports> {
  const start = randomInt(RANGES);
  for (let step = 0; step < RANGES; step++) {
    const first = FIRST_PORT + ((start + step) % RANGES) * RANGE;
    const release = tryLock(join(tempRoot, 'ports', String(first)));
    if (!release) continue;
    if (await isFree(first)) return { first, last: first + RANGE - 1, release };
    release();
  }
  throw new Refusal('no-free-ports', `All ${RANGES} port ranges are in use.`, ['muster run --parallel 4']);
}
