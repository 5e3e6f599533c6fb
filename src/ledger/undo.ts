import { Refusal } from '../kernel/refusal.ts';
import { counts, type Entry, type Event, UNDO } from './event.ts';
import { fold } from './fold.ts';
import { evidenceFrom, judge } from './judge.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';

const MOST_NAMED = 10;

/** The events so far: those of the index, or those that some writer had. */
export interface Past {
  entry(id: string): Entry | undefined;
  history(subject: string): Entry[];
  /** Later events about the target's record, or whose rules looked at it, newest first. */
  readersAfter(target: Entry): Iterable<Entry>;
}

export function pastOf(reader: Reader): Past {
  const histories = new Map<string, Entry[]>();
  return {
    entry: (id) => reader.entry(id),
    history(subject) {
      const history = histories.get(subject) ?? reader.history(subject);
      histories.set(subject, history);
      return history;
    },
    *readersAfter({ event, position }) {
      const clause = `WHERE position > ?2 AND position IN (
          SELECT position FROM events WHERE subject = ?1 UNION SELECT position FROM reads WHERE record = ?1)
        ORDER BY position DESC`;
      for (const row of reader.events.rows(clause, event.subject, position)) yield reader.events.entryOf(row);
    },
  };
}

/** The annulment of each undone event of a record, by that event's id. */
const annulmentsIn = (history: Entry[]) =>
  new Map(
    history
      .filter((entry) => counts(entry) && entry.event.type === UNDO)
      .map(({ id, event }) => [event.data.event, id]),
  );

/** Later events that would have been refused had `target` never been written, newest first. */
function dependentsOf(target: Entry, past: Past, rules: Rules) {
  function withoutTarget(subject: string) {
    const history = past.history(subject);
    const annulments = annulmentsIn(history);
    return history.filter(({ id }) => id !== target.id && !annulments.has(id));
  }

  const dependents: Entry[] = [];
  for (const later of past.readersAfter(target)) {
    const { id, event, position } = later;
    if (!counts(later) || event.type === UNDO || annulmentsIn(past.history(event.subject)).has(id)) continue;
    const without = evidenceFrom(
      (subject) =>
        fold(
          withoutTarget(subject).filter((entry) => entry.position < position),
          rules,
        ),
      past.entry,
    );
    if (judge(rules, event, without) && dependents.push(later) === MOST_NAMED) break;
  }
  return dependents;
}

/** What the ledger itself has against an annulment. Who may undo what is for the rules to say. */
export function refuseUndo(undo: Event, past: Past, rules: Rules) {
  const id = String(undo.data.event);
  const target = past.entry(id);
  if (!target || target.event.subject !== undo.subject)
    return new Refusal('not-found', `There is no event ${id}.`, ['muster log']);
  if (!counts(target))
    return new Refusal('not-counted', `${id} never counted, so there is nothing to undo.`, ['muster doctor']);
  const earlier = annulmentsIn(past.history(undo.subject)).get(id);
  if (earlier) return new Refusal('already-undone', `${id} was already undone by ${earlier}.`, ['muster log']);

  const dependents = dependentsOf(target, past, rules);
  if (dependents.length === 0) return undefined;
  const named = dependents.map((entry) => `${entry.id} (${entry.event.type} on ${entry.event.subject})`);
  return new Refusal(
    'has-dependents',
    `Later events depend on ${id}: ${named.join(', ')}${named.length === MOST_NAMED ? ' and perhaps more' : ''}.`,
    dependents.map((entry) => `muster undo ${entry.id}`),
  );
}
