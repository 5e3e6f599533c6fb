import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../kernel/refusal.ts';
import { type Database, isBusy, openDatabase } from '../kernel/sqlite.ts';
import { WAIT_MS } from './open-index.ts';

function tryTake(lock: Database, file: string) {
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return true;
  } catch (error) {
    // Emptied and not replaced, so that everyone still locks the same file.
    if (codeOf(error) === 'SQLITE_NOTADB') truncateSync(file);
    else if (!isBusy(error)) throw error;
    return false;
  }
}

/**
 * Runs `work` alone among all processes. Waiting has no limit, since the kernel frees the lock of a process that dies.
 * The lock has a file of its own because the index may be deleted at any moment. `work` is synchronous, so nothing
 * else in this process meets it half done.
 */
export async function withWriteLock<Result>(dir: string, work: () => Result) {
  const file = join(dir, 'write.lock');
  const lock = openDatabase(file, WAIT_MS);
  try {
    while (!tryTake(lock, file)) await sleep(2);
    return work();
  } finally {
    lock.close();
  }
}
