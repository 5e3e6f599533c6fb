import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../kernel/refusal.ts';
import { type Author, prepareAppend } from './append.ts';
import { type CatchUp, catchUp } from './catch-up.ts';
import type { Draft, Event } from './event.ts';
import { fileState } from './files.ts';
import { indexFile } from './open-index.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';

// The first process to open the index reads all of its write-ahead log, so a short one keeps start-up quick.
const LONGEST_WAL_BYTES = 256 * 1024;

function tryBegin({ db }: Reader) {
  try {
    db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536; BEGIN IMMEDIATE');
    return true;
  } catch (error) {
    if (codeOf(error)?.startsWith('SQLITE_BUSY')) return false;
    throw error;
  }
}

function commit({ db, dir }: Reader) {
  db.exec('COMMIT');
  if ((fileState(`${indexFile(dir)}-wal`)?.size ?? 0) > LONGEST_WAL_BYTES) db.get('PRAGMA wal_checkpoint(TRUNCATE)');
}

/**
 * Runs `work` alone among all processes, on an index that equals the log. Waiting has no limit, since the kernel
 * frees the lock of a process that dies. `work` is synchronous, so nothing else in this process meets it half done.
 */
export async function locked<Result>(reader: Reader, rules: Rules, options: CatchUp, work: () => Result) {
  for (;;) {
    if (!tryBegin(reader)) {
      await sleep(2);
      continue;
    }
    try {
      reader.cache.clear();
      // What was caught up is kept even if `work` is refused.
      if (catchUp(reader, rules, options)) commit(reader);
      else return work();
    } catch (error) {
      reader.cache.clear();
      throw error;
    } finally {
      reader.events.unwritten.clear();
      reader.db.rollback();
    }
  }
}

/** Decide, append, sync to disk, index. Call inside `locked`. */
export function writeDrafts(reader: Reader, rules: Rules, drafts: Draft[], author: Author, now: number): Event[] {
  if (drafts.length === 0) return [];
  const append = prepareAppend(reader, rules, drafts, author, now);
  append.write();
  try {
    append.settle();
    commit(reader);
  } catch {
    // The events are on disk, so the command has succeeded; the index is a cache and catches up later.
  }
  return append.events;
}
