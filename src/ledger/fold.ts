import { counts, type Entry, hasSeen, needsLaterFormat, UNDO } from './event.ts';
import type { LedgerRecord, Rules } from './rules.ts';

/**
 * A record's counted events, less the annulled. Nothing takes away what a prevailing event rests on: an annulment that
 * it had not seen comes too late, and the event that made its record stands even if it lost a clash.
 */
function inForce(history: Entry[]) {
  const prevailing = history.filter(({ standing }) => standing === 'prevailed');
  const first = history.find((entry) => counts(entry) || entry.standing === 'clash');
  const counted = history.filter(
    (entry) => counts(entry) || (entry === first && prevailing.some(({ event }) => hasSeen(event, entry.event))),
  );
  const inTime = (undo: Entry) =>
    prevailing.every(({ position, event }) => position < undo.position || hasSeen(event, undo.event));
  const annulled = new Set(
    counted.filter((entry) => entry.event.type === UNDO && inTime(entry)).map(({ event }) => event.data.event),
  );
  return counted.filter(({ id, event }) => event.type !== UNDO && !annulled.has(id));
}

export function fold(history: Entry[], rules: Rules) {
  const applied = new Set(inForce(history));
  return history
    .filter((entry) => applied.has(entry) || needsLaterFormat(entry.event))
    .reduce<LedgerRecord | undefined>((record, { event }) => rules.evolve(record, event), undefined);
}

/** For an event that has an annulment: whether that takes effect. */
export const isAnnulled = (id: string, history: Entry[]) => !inForce(history).some((entry) => entry.id === id);
