import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../ledger/files.ts';

/** A segment that was found equal to this clone's bytes, with the checksum of the stream up to its end. */
export interface Checked {
  id: string;
  crc: number;
}

/** By stream. Only a cache: without it the next sync compares every byte. */
export type CheckedStreams = Map<string, Checked[]>;

const cacheFile = (dir: string) => join(dir, 'sync.checked');

export function readChecked(dir: string): CheckedStreams {
  try {
    return new Map(JSON.parse(readFileSync(cacheFile(dir), 'utf8')));
  } catch {
    return new Map();
  }
}

export const writeChecked = (dir: string, checked: CheckedStreams) =>
  replaceFile(cacheFile(dir), [JSON.stringify([...checked])]);
