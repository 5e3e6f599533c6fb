import { Refusal } from '../kernel/refusal.ts';
import { counts, type Entry, type Event, UNDO } from './event.ts';
import { fold } from './fold.ts';
import { evidenceFrom, judge } from './judge.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';

const MOST_NAMED = 10;

/** Later events that would have been refused had `target` never been written, newest first. */
function dependentsOf(target: Entry, reader: Reader, rules: Rules) {
  const { subject } = target.event;
  const readers = reader.events.rows(
    `WHERE position > ?2 AND position IN (
       SELECT position FROM events WHERE subject = ?1 UNION SELECT position FROM reads WHERE record = ?1)
     ORDER BY position DESC`,
    subject,
    target.position,
  );
  const histories = new Map<string, Entry[]>();
  function before(id: string, position: number) {
    const history =
      histories.get(id) ??
      reader.history(id).filter((entry) => entry.id !== target.id && !reader.events.undoneBy(entry.id));
    histories.set(id, history);
    const earlier = history.filter((entry) => entry.position < position);
    return fold(earlier, rules);
  }

  const dependents: Entry[] = [];
  for (const row of readers) {
    if (!counts(row) || reader.events.undoneBy(row.id)) continue;
    const later = reader.events.entryOf(row);
    if (later.event.type === UNDO) continue;
    const without = evidenceFrom(
      (id) => before(id, later.position),
      (id) => reader.entry(id),
    );
    if (judge(rules, later.event, without) && dependents.push(later) === MOST_NAMED) break;
  }
  return dependents;
}

/** What the ledger itself has against an annulment. Who may undo what is for the rules to say. */
export function refuseUndo(undo: Event, reader: Reader, rules: Rules) {
  const id = String(undo.data.event);
  const target = reader.entry(id);
  if (!target || target.event.subject !== undo.subject)
    return new Refusal('not-found', `There is no event ${id}.`, ['muster log']);
  if (!counts(target))
    return new Refusal('not-counted', `${id} never counted, so there is nothing to undo.`, ['muster doctor']);
  const earlier = reader.events.undoneBy(id);
  if (earlier) return new Refusal('already-undone', `${id} was already undone by ${earlier}.`, ['muster log']);

  const dependents = dependentsOf(target, reader, rules);
  if (dependents.length === 0) return undefined;
  const named = dependents.map((entry) => `${entry.id} (${entry.event.type} on ${entry.event.subject})`);
  return new Refusal(
    'has-dependents',
    `Later events depend on ${id}: ${named.join(', ')}${named.length === MOST_NAMED ? ' and perhaps more' : ''}.`,
    dependents.map((entry) => `muster undo ${entry.id}`),
  );
}
