import { crc32 } from 'node:zlib';
import { chunksOf, crcOf } from '../ledger/byte-lines.ts';
import { streamFile } from '../ledger/files.ts';
import type { Reader } from '../ledger/reader.ts';
import { emptyStream, type StreamRow, streamRows } from '../ledger/tables.ts';
import { type Blob, type Copy, type ReadBlob, sizeOf } from './branch.ts';
import type { Checked, CheckedStreams } from './checked.ts';

/** One stream, here and on the branch. */
export interface Pair {
  file: string;
  here: StreamRow;
  segments: Blob[];
  /** The leading segments that need no reading. */
  checked: Checked[];
}

/** Those that are still on the branch, provided that the file still begins with them. It reads only what follows. */
function stillChecked(file: string, here: StreamRow, segments: Blob[], known: Checked[]) {
  const changed = known.findIndex(({ id }, at) => id !== segments[at]?.id);
  const checked = changed === -1 ? known : known.slice(0, changed);
  const end = sizeOf(segments.slice(0, checked.length));
  const last = checked.at(-1);
  return last && end <= here.size && crcOf(file, end, here.size, last.crc) === here.crc ? checked : [];
}

export function pairsOf(state: Reader, copy: Copy, known: CheckedStreams): Pair[] {
  const rows = new Map(streamRows(state.db).map((row) => [row.name, row]));
  return [...new Set([...rows.keys(), ...copy.streams.keys()])].map((name) => {
    const [file, here] = [streamFile(state.dir, name), rows.get(name) ?? emptyStream(name)];
    const segments = copy.streams.get(name) ?? [];
    return { file, here, segments, checked: stillChecked(file, here, segments, known.get(name) ?? []) };
  });
}

export const uncheckedOf = ({ segments, checked }: Pair) => segments.slice(checked.length);

function* placed(pair: Pair) {
  let start = sizeOf(pair.segments.slice(0, pair.checked.length));
  for (const blob of uncheckedOf(pair)) {
    yield { blob, start };
    start += blob.size;
  }
}

/** All of its segments as checked, if one side begins with the other. Undefined if they differ. */
export function agreement(pair: Pair, read: ReadBlob) {
  const checked = [...pair.checked];
  for (const { blob, start } of placed(pair)) {
    const theirs = read(blob);
    const ours = Buffer.concat([...chunksOf(pair.file, start, Math.min(start + blob.size, pair.here.size))]);
    if (!ours.equals(theirs.subarray(0, ours.length))) return undefined;
    checked.push({ id: blob.id, crc: crc32(theirs, checked.at(-1)?.crc) });
  }
  return checked;
}

/** The bytes that the branch has beyond this clone's. */
export function* surplus(pair: Pair, read: ReadBlob) {
  for (const { blob, start } of placed(pair))
    if (start + blob.size > pair.here.size) yield read(blob).subarray(Math.max(0, pair.here.size - start));
}

/** Whether a stream has only been added to between two commits. */
export function hasGrown(before: Blob[], after: Blob[], read: ReadBlob) {
  return before.every((old, at) => {
    const now = after[at];
    if (!now || now.id === old.id) return !!now;
    return at === before.length - 1 && read(old).equals(read(now).subarray(0, old.size));
  });
}
