import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openDatabase } from '../kernel/sqlite.ts';
import { streamFiles } from './files.ts';
import { Reader } from './reader.ts';
import { streamRows, versionOf } from './tables.ts';

// SQLite blocks the whole process while it waits, so longer waits happen between tries.
export const WAIT_MS = 100;

export const indexFile = (dir: string) => join(dir, 'index.db');

/** Changes when the index file is deleted or replaced. */
export const indexIdentity = (dir: string) => statSync(indexFile(dir), { throwIfNoEntry: false })?.ino;

export const openIndex = (dir: string) => new Reader(openDatabase(indexFile(dir), WAIT_MS), dir);

export function removeIndex(dir: string) {
  for (const suffix of ['-wal', '-shm', '']) rmSync(indexFile(dir) + suffix, { force: true });
}

export function isCurrent({ db, dir }: Reader, version: number) {
  if (versionOf(db) !== version) return false;
  const files = streamFiles(dir);
  const rows = streamRows(db);
  return rows.length === files.size && rows.every((row) => files.get(row.name)?.stamp === row.stamp);
}
