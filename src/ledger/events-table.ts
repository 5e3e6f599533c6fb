import { closeSync, openSync, readSync } from 'node:fs';
import type { Database, Value } from '../kernel/sqlite.ts';
import type { Entry, Event, Standing } from './event.ts';
import { streamFile } from './files.ts';

/** Where a line lies in its stream's file. */
export interface Location {
  start: number;
  length: number;
  line: number;
}

export interface EventRow extends Location {
  position: number;
  id: string;
  stream: string;
  standing: Standing;
  objection: string | null;
}

const decoder = new TextDecoder();
export const decodeLine = (bytes: Uint8Array) => decoder.decode(bytes);

/** Finds events through the index and reads them from the log. */
export class EventsTable {
  /** By position: the lines of the write under way, which are judged before they reach the file. */
  readonly unwritten = new Map<number, Buffer>();
  readonly #db: Database;
  readonly #dir: string;
  /** Only while one selection is read: opening a file costs more than reading a line of it. */
  #open: { stream: string; file: number } | undefined;

  constructor(db: Database, dir: string) {
    this.#db = db;
    this.#dir = dir;
  }

  read(row: EventRow, keepOpen = false): Event {
    const unwritten = this.unwritten.get(row.position);
    if (unwritten) return JSON.parse(decodeLine(unwritten));
    const bytes = Buffer.allocUnsafe(row.length);
    if (this.#open?.stream !== row.stream) this.#close();
    this.#open ??= { stream: row.stream, file: openSync(streamFile(this.#dir, row.stream), 'r') };
    try {
      readSync(this.#open.file, bytes, 0, row.length, row.start);
    } finally {
      if (!keepOpen) this.#close();
    }
    return JSON.parse(decodeLine(bytes));
  }

  #close() {
    if (this.#open) closeSync(this.#open.file);
    this.#open = undefined;
  }

  rows(clause: string, ...values: Value[]) {
    return this.#db.all<EventRow>(
      `SELECT position, id, stream, start, length, line, standing, objection FROM events ${clause}`,
      ...values,
    );
  }

  entryOf(row: EventRow, keepOpen = false): Entry {
    const { id, position, standing, objection } = row;
    return {
      id,
      position,
      standing,
      event: this.read(row, keepOpen),
      ...(objection && { objection: JSON.parse(objection) }),
    };
  }

  select(clause: string, ...values: Value[]) {
    try {
      return this.rows(clause, ...values).map((row) => this.entryOf(row, true));
    } finally {
      this.#close();
    }
  }

  entry(id: string): Entry | undefined {
    return this.select('WHERE id = ?', id)[0];
  }

  /** Every event about one record, in order, whatever its standing. */
  history(subject: string) {
    return this.select('WHERE subject = ? ORDER BY position', subject);
  }

  undoneBy(id: string) {
    return this.#db.get<{ id: string }>('SELECT id FROM events WHERE annuls = ?', id)?.id;
  }

  last() {
    const sql = 'SELECT position, clock FROM events ORDER BY position DESC LIMIT 1';
    return this.#db.get<{ position: number; clock: number }>(sql) ?? { position: 0, clock: 0 };
  }
}
