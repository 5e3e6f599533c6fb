import { isBusy, openDatabase } from '../kernel/sqlite.ts';
import { type Author, prepareAppend } from './append.ts';
import { type CatchUp, catchUp } from './catch-up.ts';
import type { Draft, Event } from './event.ts';
import { fileState } from './files.ts';
import { indexFile } from './open-index.ts';
import { Reader } from './reader.ts';
import type { Rules } from './rules.ts';

export { withWriteLock } from './write-lock.ts';

// The first process to open the index reads all of its write-ahead log, so a short one keeps start-up quick.
const LONGEST_WAL_BYTES = 256 * 1024;

function begin({ db }: Reader) {
  for (;;) {
    try {
      return db.exec(
        'PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32768; BEGIN IMMEDIATE',
      );
    } catch (error) {
      // With the write lock held, only a reader can be in the way, and only for a moment.
      if (!isBusy(error)) throw error;
    }
  }
}

function commit({ db, dir }: Reader) {
  db.exec('COMMIT');
  if ((fileState(`${indexFile(dir)}-wal`)?.size ?? 0) > LONGEST_WAL_BYTES) db.get('PRAGMA wal_checkpoint(TRUNCATE)');
}

/** Runs `work` in a transaction on an index that equals the log. Call with the write lock held. */
export function caughtUp<Result>(reader: Reader, rules: Rules, options: CatchUp, work: () => Result) {
  for (let { rebuild } = options; ; rebuild = false) {
    begin(reader);
    try {
      reader.cache.clear();
      // What was caught up is kept even if `work` is refused.
      if (catchUp(reader, rules, { ...options, rebuild })) commit(reader);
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

/** For a disk that is full or read-only: slow on a large ledger, but it changes no file. */
export function replayInMemory(dir: string, rules: Rules, options: CatchUp) {
  const reader = new Reader(openDatabase(':memory:', 0), dir, { readOnly: true });
  reader.db.exec('BEGIN');
  catchUp(reader, rules, options);
  return reader;
}

/** Decide, append, sync to disk, index. Call inside `caughtUp`. */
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
