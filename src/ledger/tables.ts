import type { Database } from '../kernel/sqlite.ts';

const TABLES = {
  // How far each file has been read, with a checksum of those bytes.
  streams: `(name TEXT PRIMARY KEY, stamp TEXT, size INTEGER, crc INTEGER, lines INTEGER,
             seq INTEGER, clock INTEGER, head TEXT) WITHOUT ROWID`,
  // Where each event lies in the log; the bytes stay there.
  events: `(position INTEGER PRIMARY KEY, id TEXT, stream TEXT, seq INTEGER, clock INTEGER, subject TEXT,
            start INTEGER, length INTEGER, line INTEGER, standing TEXT, objection TEXT, annuls TEXT)`,
  // Which other records each event's rules looked at, so that undo can find what depends on an event.
  reads: '(record TEXT, position INTEGER, PRIMARY KEY (record, position)) WITHOUT ROWID',
  // Tags come before the body, so that counting by them reads little of it.
  records: '(number INTEGER PRIMARY KEY, id TEXT UNIQUE, tags TEXT, body TEXT)',
  tags: '(tag TEXT, sort TEXT, id TEXT, PRIMARY KEY (tag, sort, id)) WITHOUT ROWID',
  totals: '(tag TEXT PRIMARY KEY, total INTEGER) WITHOUT ROWID',
  pins: '(name TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID',
  // The clocks of events that were left out for being too far ahead.
  too_far: '(clock INTEGER PRIMARY KEY)',
  damage: '(stream TEXT, line INTEGER, code TEXT, PRIMARY KEY (stream, line, code)) WITHOUT ROWID',
};

/** Empties the index, whichever version made it. Runs inside the write lock. */
export function resetTables(db: Database, version: number) {
  db.exec('DROP TABLE IF EXISTS search');
  for (const { name } of db.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'"))
    db.exec(`DROP TABLE "${name}"`);
  for (const [name, columns] of Object.entries(TABLES)) db.exec(`CREATE TABLE ${name} ${columns}`);
  db.exec(`
    CREATE INDEX events_by_id ON events (id);
    CREATE INDEX events_by_stream ON events (stream, seq);
    CREATE INDEX events_by_subject ON events (subject);
    CREATE INDEX events_by_standing ON events (standing) WHERE standing != 'counted';
    CREATE INDEX events_by_annulled ON events (annuls) WHERE annuls IS NOT NULL;
    CREATE INDEX reads_by_position ON reads (position);
    CREATE VIRTUAL TABLE search USING fts5 (
      title, body, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2');
    PRAGMA user_version = ${version}`);
}

/** Once the order has come up to an event that was too far ahead it counts, and only a full replay takes it in. */
export function rebuildIfReached(db: Database, clock: number) {
  if (db.get('SELECT 1 FROM too_far WHERE clock <= ?', clock + 1)) db.exec('PRAGMA user_version = 0');
}

export const versionOf = (db: Database) => db.get<{ user_version: number }>('PRAGMA user_version')?.user_version;

export interface StreamRow {
  name: string;
  stamp: string;
  size: number;
  crc: number;
  lines: number;
  seq: number;
  clock: number;
  head: string | null;
}

export const emptyStream = (name: string): StreamRow => ({
  name,
  stamp: '',
  size: 0,
  crc: 0,
  lines: 0,
  seq: 0,
  clock: 0,
  head: null,
});

export const streamRows = (db: Database) => db.all<StreamRow>('SELECT * FROM streams ORDER BY name');

export const saveStream = (db: Database, { name, stamp, size, crc, lines, seq, clock, head }: StreamRow) =>
  db.run('REPLACE INTO streams VALUES (?, ?, ?, ?, ?, ?, ?, ?)', name, stamp, size, crc, lines, seq, clock, head);
