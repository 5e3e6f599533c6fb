import { compareEvents, type Event } from './event.ts';
import { streamFiles } from './files.ts';
import { digestOfHeads } from './head.ts';
import { scanStream } from './scan.ts';
import { emptyStream } from './tables.ts';

/** How far each stream went at some moment. */
export type Extent = Record<string, number>;

type Command = Pick<Event, 'clock' | 'stream' | 'seq' | 'seen'> & { after: number };

/** From the files alone: each stream's hashes as far as its chain is whole, and the commands among those events. */
function wholeChains(dir: string) {
  const chains = new Map<string, string[]>();
  const commands: Command[] = [];
  for (const stream of streamFiles(dir).keys()) {
    const hashes: string[] = [];
    chains.set(stream, hashes);
    let after = 0;
    for (const { event } of scanStream(dir, emptyStream(stream), () => {}, true)) {
      const { seq, prev, clock, seen } = event;
      if (seq !== hashes.length + 1 || prev !== (hashes.at(-1) ?? null)) break;
      hashes.push(event.hash);
      if (event.rest) continue;
      commands.push({ clock, stream, seq, seen, after });
      after = seq;
    }
  }
  return { chains, commands };
}

/** A clone's head moves only by a command or a sync, so these and the heads that syncs reached are all there were. */
function* pastExtents(commands: Command[]): Generator<Extent> {
  const sofar: Extent = {};
  for (const { stream, seq, seen, after } of commands.sort(compareEvents)) {
    yield { ...seen, [stream]: after };
    yield { ...seen, [stream]: seq };
    sofar[stream] = seq;
    yield sofar;
  }
}

/**
 * How many events the head `digest` stood for, if they are all still here, unchanged and in order. A digest cannot be
 * taken apart, so each head that a clone can have had is tried: three a command, and those of `synced`.
 */
export function findAnchor(dir: string, digest: string, synced: Extent[]) {
  const { chains, commands } = wholeChains(dir);
  const present = Object.fromEntries([...chains].map(([stream, hashes]) => [stream, hashes.length]));
  for (const extents of [[present], synced, pastExtents(commands)])
    for (const extent of extents) {
      const heads = Object.entries(extent)
        .filter(([, seq]) => seq > 0)
        .map(([stream, seq]) => ({ stream, seq, hash: chains.get(stream)?.[seq - 1] ?? '' }));
      if (heads.every(({ hash }) => hash) && digestOfHeads(heads) === digest)
        return heads.reduce((sum, { seq }) => sum + seq, 0);
    }
  return undefined;
}
