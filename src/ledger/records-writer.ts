import type { Reader } from './reader.ts';
import type { LedgerRecord, Rules, Tag } from './rules.ts';
import { indexable } from './search-terms.ts';

// A record often changes many times in a row; holding this many back saves most of the writes in little memory.
const HELD_BACK = 1000;

// One statement for all, since FTS5 writes a segment of its index for each.
const ADD_TEXTS = `INSERT INTO search (rowid, title, body)
  SELECT number, value ->> 1, value ->> 2 FROM json_each(?) CROSS JOIN records ON records.id = value ->> 0`;

interface RecordRow {
  number: number;
  body: string;
  tags: string;
}

const keyOf = ([name, sort]: Tag) => `${name}\n${sort}`;

/** Keeps records, their tags and their search text in step. Runs inside the write lock. */
export class RecordsWriter {
  readonly #reader: Reader;
  readonly #rules: Rules;
  readonly #changed = new Set<string>();
  readonly #texts: [id: string, title: string, body: string][] = [];
  readonly #totals = new Map<string, number>();

  constructor(reader: Reader, rules: Rules) {
    this.#reader = reader;
    this.#rules = rules;
  }

  put(id: string, record: LedgerRecord | undefined) {
    this.#reader.cache.set(id, record);
    this.#changed.add(id);
    if (this.#changed.size < HELD_BACK) return;
    this.flush();
    this.#reader.cache.clear();
  }

  flush() {
    const affected = new Set([...this.#changed].flatMap((id) => this.#save(id)));
    const holders = new Set([...affected].flatMap((tag) => this.#reader.tagged(tag).map(({ id }) => id)));
    for (const id of holders) if (!this.#changed.has(id)) this.#save(id);
    this.#changed.clear();
    if (this.#texts.length > 0) this.#reader.db.run(ADD_TEXTS, JSON.stringify(this.#texts.splice(0)));
    const add = 'INSERT INTO totals VALUES (?, ?) ON CONFLICT DO UPDATE SET total = total + excluded.total';
    for (const [tag, change] of this.#totals) if (change !== 0) this.#reader.db.run(add, tag, change);
    this.#totals.clear();
  }

  #save(id: string) {
    const { db } = this.#reader;
    const row = db.get<RecordRow>('SELECT number, body, tags FROM records WHERE id = ?', id);
    const before: LedgerRecord | undefined = row && JSON.parse(row.body);
    const after = this.#reader.get(id);
    const tags = after ? this.#rules.tags(after, this.#reader) : [];
    if (!after) db.run('DELETE FROM records WHERE id = ?', id);
    else
      db.run(
        'REPLACE INTO records (number, id, body, tags) VALUES (?, ?, ?, ?)',
        row?.number ?? null,
        id,
        JSON.stringify(after),
        JSON.stringify(tags),
      );
    this.#retag(id, row ? JSON.parse(row.tags) : [], tags);

    const was = before && this.#rules.text(before);
    const now = after && this.#rules.text(after);
    if (was?.title !== now?.title || was?.body !== now?.body) {
      if (row && was) db.run('DELETE FROM search WHERE rowid = CAST(? AS INTEGER)', row.number);
      if (now) this.#texts.push([id, indexable(now.title), indexable(now.body)]);
    }
    return this.#rules.affected(before, after);
  }

  #retag(id: string, before: Tag[], after: Tag[]) {
    const old = new Map(before.map((tag) => [keyOf(tag), tag]));
    for (const [key, tag] of new Map(after.map((tag) => [keyOf(tag), tag])))
      if (!old.delete(key)) this.#change('INSERT INTO tags VALUES (?, ?, ?)', tag, id, 1);
    for (const tag of old.values()) this.#change('DELETE FROM tags WHERE tag = ? AND sort = ? AND id = ?', tag, id, -1);
  }

  #change(sql: string, [name, sort]: Tag, id: string, by: number) {
    this.#reader.db.run(sql, name, sort, id);
    if (!name.includes('/')) this.#totals.set(name, (this.#totals.get(name) ?? 0) + by);
  }
}
