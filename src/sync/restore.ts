import { crc32 } from 'node:zlib';
import type { Repository } from '../host/git/types.ts';
import { isWholeLine, linesOf, splitLines } from '../ledger/byte-lines.ts';
import { type Event, eventId } from '../ledger/event.ts';
import { decodeLine } from '../ledger/events-table.ts';
import { replaceFile } from '../ledger/files.ts';
import { parseLine } from '../ledger/line.ts';
import { pinsOf, writePins } from '../ledger/pins.ts';
import type { Reader } from '../ledger/reader.ts';
import { keepAside } from '../ledger/set-aside.ts';
import { emptyStream } from '../ledger/tables.ts';
import { type Copy, type ReadBlob, sizeOf, withBlobs } from './branch.ts';
import { agreement, type Pair, pairsOf, uncheckedOf } from './compare.ts';

export interface Restored {
  file: string;
  /** Whether a synced copy gave anything, or lines were only taken out. */
  fromCopy: boolean;
  /** The file as it was. */
  keptIn?: string;
  /** Whole events that contradict the synced copy, and so are now only in `keptIn`. */
  displaced: string[];
}

interface Line extends Pick<Event, 'seq' | 'prev' | 'hash'> {
  bytes: Buffer;
}

function* eventsAmong(lines: Iterable<Buffer>, stream: string): Generator<Line> {
  for (const bytes of lines) {
    const event = parseLine(decodeLine(bytes));
    if (typeof event !== 'string' && event.stream === stream)
      yield { seq: event.seq, prev: event.prev, hash: event.hash, bytes };
  }
}

/** The file's events that follow the copy's, in order, and those that cannot stand beside them. */
function sortOut({ file, here, segments }: Pair, read: ReadBlob) {
  const synced = new Set<string>();
  let last: Pick<Line, 'seq'> & { hash: string | null } = { seq: 0, hash: null };
  for (const line of eventsAmong(splitLines(bytesOf(segments, read)), here.name)) {
    synced.add(line.hash);
    if (line.seq > last.seq) last = line;
  }
  const others: Line[] = [];
  for (const line of eventsAmong(linesOf(file, 0, here.size), here.name)) if (!synced.has(line.hash)) others.push(line);
  const later = others.filter(({ seq }) => seq > last.seq).sort((a, b) => a.seq - b.seq);
  const isFork = later[0]?.seq === last.seq + 1 && later[0].prev !== last.hash && synced.size > 0;
  const kept = isFork ? [] : later.filter(({ seq }, at) => seq !== later[at - 1]?.seq);
  const standing = new Set(kept.map(({ hash }) => hash));
  return { kept, displaced: others.filter(({ hash }) => !standing.has(hash)).map(eventId) };
}

function* bytesOf(segments: Pair['segments'], read: ReadBlob) {
  for (const blob of segments) yield read(blob);
}

function* mended({ segments }: Pair, kept: Line[], read: ReadBlob) {
  yield* bytesOf(segments, read);
  const last = segments.at(-1);
  if (last && !isWholeLine(read(last))) yield Buffer.from('\n');
  for (const { bytes } of kept) yield bytes;
}

function rewrite(dir: string, pair: Pair, read: ReadBlob): Omit<Restored, 'fromCopy'> | undefined {
  const { file, here } = pair;
  const { kept, displaced } = sortOut(pair, read);
  let [size, crc] = [0, 0];
  for (const bytes of mended(pair, kept, read)) [size, crc] = [size + bytes.length, crc32(bytes, crc)];
  if (size === here.size && crc === here.crc && agreement(pair, read)) return undefined;
  const keptIn = here.size > 0 ? keepAside(dir, 'damaged', emptyStream(here.name)) : undefined;
  replaceFile(file, mended(pair, kept, read));
  return { file, keptIn, displaced };
}

/**
 * Makes each stream begin with what the synced copy holds, comparing every byte, and keeps its later events. With
 * `setAside`, damaged streams that the copy cannot help lose their lines that hold no event too. Call with the write
 * lock held.
 */
export function restore(repository: Repository, copy: Copy, state: Reader, setAside: boolean) {
  const pairs = pairsOf(state, copy, new Map());
  const damaged = new Set(state.damage().map(({ stream }) => stream));
  // Only pins that were lost: changing one is for `sync` to weigh.
  const pins = pinsOf(state);
  if (Object.keys(copy.pins).some((name) => !pins[name])) writePins(state.dir, { ...copy.pins, ...pins });
  return withBlobs(repository, pairs.flatMap(uncheckedOf), (read) =>
    pairs.flatMap((pair): Restored[] => {
      const fromCopy = pair.here.size < sizeOf(pair.segments) || !agreement(pair, read);
      const done = (fromCopy || (setAside && damaged.has(pair.here.name))) && rewrite(state.dir, pair, read);
      return done ? [{ ...done, fromCopy }] : [];
    }),
  );
}
