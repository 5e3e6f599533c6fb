import { counts, type Entry, hasSeen, UNDO } from './event.ts';
import type { LedgerRecord, Rules } from './rules.ts';

/** A record's counted events, less the annulled. An annulment that a prevailing event had not seen comes too late. */
export function inForce(history: Entry[]) {
  const counted = history.filter(counts);
  const prevailing = counted.filter(({ standing }) => standing === 'prevailed');
  const inTime = (undo: Entry) =>
    prevailing.every(({ position, event }) => position < undo.position || hasSeen(event, undo.event));
  const annulled = new Set(
    counted.filter((entry) => entry.event.type === UNDO && inTime(entry)).map(({ event }) => event.data.event),
  );
  return counted.filter(({ id, event }) => event.type !== UNDO && !annulled.has(id));
}

export const fold = (history: Entry[], rules: Rules) =>
  inForce(history).reduce<LedgerRecord | undefined>((record, { event }) => rules.evolve(record, event), undefined);

/** For an event that has an annulment: whether that takes effect. */
export const isAnnulled = (id: string, history: Entry[]) => !inForce(history).some((entry) => entry.id === id);
