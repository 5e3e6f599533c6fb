import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { randomId } from '../kernel/ids.ts';
import { logDir } from './files.ts';
import type { Reader } from './reader.ts';
import { emptyStream, streamRows } from './tables.ts';

const markerFile = (dir: string) => join(dir, 'stream');

/** Differs in any copy of the folder, on this machine or another. */
function placeOf(dir: string) {
  const { ino } = statSync(logDir(dir));
  return JSON.stringify([hostname(), dir, ino]);
}

function readMarker(dir: string) {
  try {
    const [place, name = '', size] = readFileSync(markerFile(dir), 'utf8').split('\n');
    return place === placeOf(dir) ? { name, size: Number(size) } : undefined;
  } catch {
    return undefined;
  }
}

/** The name of the stream that this clone last wrote to. */
export const ownStreamName = (dir: string) => readMarker(dir)?.name;

/** `r+` overwrites in place, which needs no free space; the size only ever gains digits. */
export const markOwnStream = (dir: string, name: string, size: number, flag: 'w' | 'r+') =>
  writeFileSync(markerFile(dir), `${placeOf(dir)}\n${name}\n${size}\n`, { flag });

/**
 * The stream to append to. One that is damaged or has shrunk is left for a new one: another clone may hold the lost
 * events, and writing others in their place would fork it.
 */
export function ownStream(reader: Reader) {
  const marker = readMarker(reader.dir);
  if (marker) {
    const row = streamRows(reader.db).find(({ name }) => name === marker.name) ?? emptyStream(marker.name);
    const damaged = reader.db.get('SELECT 1 FROM damage WHERE stream = ?', marker.name);
    if (row.size >= marker.size && !damaged) return row;
  }
  const name = randomId('s');
  markOwnStream(reader.dir, name, 0, 'w');
  return emptyStream(name);
}
