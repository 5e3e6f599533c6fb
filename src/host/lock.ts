import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../kernel/refusal.ts';
import { openDatabase } from '../kernel/sqlite.ts';

export type Release = () => void;

/** Takes an OS file lock, which the kernel releases when its holder dies. Undefined while someone holds it. */
export function tryLock(path: string): Release | undefined {
  mkdirSync(dirname(path), { recursive: true });
  const db = openDatabase(path, 0);
  try {
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return db.close;
  } catch (error) {
    db.close();
    if (codeOf(error) === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

export async function withLock<Result>(path: string, work: () => Promise<Result>, signal?: AbortSignal) {
  let release = tryLock(path);
  while (!release) {
    await sleep(25, undefined, { signal });
    release = tryLock(path);
  }
  try {
    return await work();
  } finally {
    release();
  }
}
