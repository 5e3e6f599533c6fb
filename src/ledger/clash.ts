import { counts, type Entry, type Event, hasSeen, needsLaterFormat } from './event.ts';
import { fold } from './fold.ts';
import { evidenceFrom, judge } from './judge.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';

const MOST_NAMED = 20;

/** A record as the writer of `event` knew it: what lost only to events it had not seen counts again. */
function asSeenBy(event: Event, id: string, reader: Reader, rules: Rules) {
  const known: Entry[] = [];
  for (const entry of reader.history(id)) {
    if (!hasSeen(event, entry.event)) continue;
    if (entry.standing !== 'clash') known.push(entry);
    else if (stoodFor(event, entry, reader)) known.push({ ...entry, standing: 'counted' });
  }
  return fold(known, rules);
}

/** Whether the writer of `event` had seen none of the events that `lost` lost to. */
const stoodFor = (event: Event, lost: Entry, reader: Reader) =>
  (lost.objection?.against ?? []).every((id) => {
    const winner = reader.entry(id);
    return !winner || !hasSeen(event, winner.event);
  });

/**
 * For an event that the merged state refuses: the unseen events that it lost to, if it was right by what its writer
 * had seen. Otherwise it simply broke a rule, and the list is empty.
 */
export function clashesOf(event: Event, recordsRead: Iterable<string>, reader: Reader, rules: Rules) {
  const unseen = [...new Set([event.subject, ...recordsRead])]
    .flatMap((id) => reader.history(id))
    .flatMap((entry) => {
      if (!hasSeen(event, entry.event)) return counts(entry) || needsLaterFormat(entry.event) ? [entry.id] : [];
      // What it built on may itself have lost, to an event about some other record.
      return entry.standing === 'clash' && stoodFor(event, entry, reader) ? (entry.objection?.against ?? []) : [];
    });
  if (unseen.length === 0) return [];
  const then = evidenceFrom(
    (id) => asSeenBy(event, id, reader, rules),
    (id) => reader.entry(id),
  );
  if (judge(rules, event, then)) return [];
  return [...new Set(unseen)].slice(0, MOST_NAMED);
}
