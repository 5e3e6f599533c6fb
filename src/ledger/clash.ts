import { firstUnseen, judgeAsSeen } from './as-seen.ts';
import { counts, type Event, hasSeen, needsLaterFormat } from './event.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';

const MOST_NAMED = 20;

/**
 * For an event that the merged state refuses but that was right by what its writer had seen: the unseen events that it
 * lost to, and the records it rested on. Undefined if it simply broke a rule.
 */
export function clashOf(event: Event, recordsRead: Iterable<string>, reader: Reader, rules: Rules) {
  const unseen = [...firstUnseen(event, reader).values()];
  if (unseen.length === 0) return undefined;
  const { refusal, read } = judgeAsSeen(event, reader, rules);
  if (refusal) return undefined;

  const entries = [...new Set([event.subject, ...recordsRead, ...read])].flatMap((id) => reader.history(id));
  const direct = entries.filter(
    (entry) => !hasSeen(event, entry.event) && (counts(entry) || needsLaterFormat(entry.event)),
  );
  // What it built on may itself have lost, to an event about some other record.
  const indirect = entries.flatMap(({ objection }) => objection?.against ?? []);
  const causes = [direct.map(({ id }) => id), indirect, unseen.map(({ id }) => id)].find(({ length }) => length > 0);
  return { against: [...new Set(causes)].slice(0, MOST_NAMED), read };
}
