import type { Database } from '../kernel/sqlite.ts';
import type { Entry, Standing } from './event.ts';
import { EventsTable } from './events-table.ts';
import type { Evidence, LedgerRecord } from './rules.ts';
import { searchIndex } from './search.ts';
import { streamRows } from './tables.ts';

export interface Page {
  limit: number;
  offset?: number;
  /** Last first. */
  reverse?: boolean;
}

const EVERYTHING: Page = { limit: -1 };
const WALK_STEP = 200;
// Sorts after any character of an id.
const PAST_PREFIX = '\u{10ffff}';

/** Every question that can be put to the ledger. Each costs what its answer holds, not what the ledger does. */
export class Reader implements Evidence {
  readonly db: Database;
  readonly dir: string;
  readonly events: EventsTable;
  /** Records as last read or written; `undefined` stands for one known to be absent. */
  readonly cache = new Map<string, LedgerRecord | undefined>();

  /** The stamps of stream files that this process has only appended to, which need not be read again from the start. */
  readonly appended = new Map<string, string>();
  /** It must leave the ledger's folder as it is. */
  readonly readOnly: boolean;

  constructor(db: Database, dir: string, { readOnly = false } = {}) {
    this.readOnly = readOnly;
    this.db = db;
    this.dir = dir;
    this.events = new EventsTable(db, dir);
  }

  get<Found extends LedgerRecord>(id: string) {
    if (!this.cache.has(id)) {
      const row = this.db.get<{ body: string }>('SELECT body FROM records WHERE id = ?', id);
      this.cache.set(id, row && JSON.parse(row.body));
    }
    return this.cache.get(id) as Found | undefined;
  }

  /** Up to `limit` ids of records, or of events, that begin with `prefix`. */
  idsStartingWith(prefix: string, limit: number) {
    const table = prefix.startsWith('e-') ? 'events' : 'records';
    const sql = `SELECT id FROM ${table} WHERE id >= ? AND id < ? ORDER BY id LIMIT ?`;
    return this.db.all<{ id: string }>(sql, prefix, prefix + PAST_PREFIX, limit).map(({ id }) => id);
  }

  /** Each record whose id begins with `prefix`, by id, with its history. None is kept, so memory stays flat. */
  *walk<Found extends LedgerRecord>(prefix: string) {
    const sql = `SELECT id, body FROM records WHERE id > ? AND id < ? ORDER BY id LIMIT ${WALK_STEP}`;
    for (let after = prefix; ; ) {
      const records = this.db.all<{ id: string; body: string }>(sql, after, prefix + PAST_PREFIX);
      const last = records.at(-1)?.id;
      if (!last) return;
      const histories = new Map(records.map(({ id }): [string, Entry[]] => [id, []]));
      for (const entry of this.events.select(
        'WHERE subject > ? AND subject <= ? ORDER BY subject, position',
        after,
        last,
      ))
        histories.get(entry.event.subject)?.push(entry);
      for (const { id, body } of records) yield { record: JSON.parse(body) as Found, history: histories.get(id) ?? [] };
      after = last;
    }
  }

  /** The rows of a tag in order. A record that holds a tag under several sort keys has a row for each. */
  tagged(tag: string, { limit, offset = 0, reverse } = EVERYTHING) {
    const order = reverse ? 'sort DESC, id DESC' : 'sort, id';
    const sql = `SELECT id, sort FROM tags WHERE tag = ? ORDER BY ${order} LIMIT ? OFFSET ?`;
    return this.db.all<{ id: string; sort: string }>(sql, tag, limit, offset);
  }

  /** The id in a tag's first row. Cheap enough to ask for each line of an import. */
  firstTagged(tag: string) {
    return this.db.get<{ id: string }>('SELECT id FROM tags WHERE tag = ? ORDER BY sort, id LIMIT 1', tag)?.id;
  }

  list<Found extends LedgerRecord>(tag: string, page = EVERYTHING) {
    const ids = this.tagged(tag, page).map(({ id }) => id);
    this.load(ids);
    return ids.flatMap((id) => this.get<Found>(id) ?? []);
  }

  /** Fetches records with one query, ahead of their use. */
  load(ids: string[]) {
    const missing = ids.filter((id) => !this.cache.has(id));
    if (missing.length < 2) return;
    const sql = 'SELECT records.id, body FROM json_each(?) CROSS JOIN records ON records.id = value';
    for (const { id, body } of this.db.all<{ id: string; body: string }>(sql, JSON.stringify(missing)))
      this.cache.set(id, JSON.parse(body));
  }

  count(tag: string) {
    const sql = tag.includes('/')
      ? 'SELECT count(*) AS total FROM tags WHERE tag = ?'
      : 'SELECT total FROM totals WHERE tag = ?';
    return this.db.get<{ total: number }>(sql, tag)?.total ?? 0;
  }

  /** Records that hold every word, or with `any` some of them, best first. */
  search(query: string, { limit, offset = 0 }: Page, words: 'every' | 'any' = 'every') {
    const { ids, total } = searchIndex(this.db, query, words, offset, limit);
    return { items: ids.flatMap((id) => this.get(id) ?? []), total };
  }

  entry(id: string) {
    return this.events.entry(id);
  }

  history(subject: string) {
    return this.events.history(subject);
  }

  /** How many events there are; also the position of the last. */
  get length() {
    return this.events.last().position;
  }

  /** The newest events first. */
  latest({ limit, offset = 0 }: Page): Entry[] {
    return this.events.select('WHERE position <= ? ORDER BY position DESC LIMIT ?', this.length - offset, limit);
  }

  /** Events that did not simply count, newest first, each with its line in its stream's file. */
  withStanding(standing: Exclude<Standing, 'counted'>, { limit, offset = 0 } = EVERYTHING) {
    const where = "WHERE standing != 'counted' AND standing = ?";
    const rows = this.events.rows(`${where} ORDER BY position DESC LIMIT ? OFFSET ?`, standing, limit, offset);
    return {
      items: rows.map((row) => ({ ...this.events.entryOf(row), line: row.line })),
      total: this.db.get<{ total: number }>(`SELECT count(*) AS total FROM events ${where}`, standing)?.total ?? 0,
    };
  }

  /** The ids of both kinds of clashing event, newest first. */
  clashes() {
    const where = "WHERE standing != 'counted' AND standing IN ('clash', 'prevailed')";
    const sql = `SELECT id FROM events INDEXED BY events_by_standing ${where} ORDER BY position DESC`;
    return this.db.all<{ id: string }>(sql).map(({ id }) => id);
  }

  /** Lines that hold no usable event, or that break a stream's chain. */
  damage() {
    return this.db.all<{ stream: string; line: number; code: string }>(
      'SELECT * FROM damage ORDER BY stream, line, code',
    );
  }

  /** The last event of each stream, by name. */
  heads() {
    return streamRows(this.db).flatMap(({ name, seq, head }) => (head ? [{ stream: name, seq, hash: head }] : []));
  }
}
