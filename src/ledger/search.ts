import type { Database, Value } from '../kernel/sqlite.ts';
import { searchTerms } from './search-terms.ts';

// Scoring costs microseconds a match, so of very many only the likeliest are scored.
const MANY = 1000;
const NEWEST_SCORED = 500;

const BEST_FIRST = 'ORDER BY bm25(search, 4, 1), rowid DESC';

const rowsOf = (db: Database, match: string, clause: string, ...values: Value[]) =>
  db.all<{ rowid: number }>(`SELECT rowid FROM search(?) ${clause}`, match, ...values).map(({ rowid }) => rowid);

const nthNewest = (db: Database, match: string, n: number) =>
  rowsOf(db, match, 'ORDER BY rowid DESC LIMIT 1 OFFSET ?', n - 1)[0];

/** Matches with a `rare` word, the best of the newest by title, the best of the newest, and the rest from new to old. */
function* tiersOf(db: Database, match: string, rare: string[], wanted: number) {
  if (rare.length > 0) yield rowsOf(db, `(${rare.join(' OR ')}) AND (${match})`, `${BEST_FIRST} LIMIT ?`, wanted);
  for (const tier of [`{title}: (${match})`, match])
    yield rowsOf(db, tier, `WHERE rowid >= CAST(? AS INTEGER) ${BEST_FIRST}`, nthNewest(db, tier, NEWEST_SCORED) ?? 0);
  yield rowsOf(db, match, 'ORDER BY rowid DESC LIMIT ?', wanted);
}

function amongMany(db: Database, match: string, terms: string[], wanted: number) {
  const found = new Set<number>();
  const rare = terms.filter((term) => nthNewest(db, term, 1) && !nthNewest(db, term, MANY));
  for (const rows of tiersOf(db, match, rare, wanted)) {
    for (const row of rows) found.add(row);
    if (found.size >= wanted) break;
  }
  return [...found];
}

/** A page of the ids of records that hold every word, or with `any` some of them. */
export function searchIndex(db: Database, query: string, words: 'every' | 'any', offset: number, limit: number) {
  const terms = searchTerms(query);
  const match = terms.join(words === 'any' ? ' OR ' : ' ');
  if (!match) return { ids: [], total: 0 };
  const wanted = offset + limit;
  const total = db.get<{ total: number }>('SELECT count(*) AS total FROM search(?)', match)?.total ?? 0;
  const rows = total > MANY ? amongMany(db, match, terms, wanted) : rowsOf(db, match, `${BEST_FIRST} LIMIT ?`, wanted);
  const sql = 'SELECT records.id FROM json_each(?) AS page CROSS JOIN records ON number = page.value ORDER BY page.key';
  return { ids: db.all<{ id: string }>(sql, JSON.stringify(rows.slice(offset, wanted))).map(({ id }) => id), total };
}
