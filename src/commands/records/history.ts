import type { Reader } from '../../ledger/reader.ts';
import { flag } from '../inputs.ts';

const MOST_EVENTS = 200;

export const historyFlag = flag('Also list its events, each with its writer.');

async function eventsWhere(state: Reader, where: string, id: string) {
  const entries = state.events.select(`WHERE ${where} ORDER BY position DESC LIMIT ?`, id, MOST_EVENTS + 1);
  if (entries.length === 0) return undefined;
  // Wording an event takes every rule, which a plain page does without.
  const { eventLine, eventView } = await import('../project/event-view.ts');
  const items = entries.slice(0, MOST_EVENTS).map((entry) => {
    const view = eventView(entry, state);
    return { ...view, line: eventLine(view, { subject: false }) };
  });
  const total = entries.length > MOST_EVENTS ? state.events.rows(`WHERE ${where}`, id).length : items.length;
  return { items: items.reverse(), total };
}

/** The latest events about a record, oldest first. */
export const historyOf = (id: string, state: Reader) => eventsWhere(state, 'subject = ?', id);

export const clashesOn = (id: string, state: Reader) =>
  eventsWhere(state, "subject = ? AND standing IN ('clash', 'prevailed')", id);

export const eventLines = (title: string, events: Awaited<ReturnType<typeof historyOf>>) =>
  events
    ? [
        `${title}:`,
        ...(events.total > events.items.length
          ? [`  ${events.total - events.items.length} earlier are left out; the whole log: muster log`]
          : []),
        ...events.items.map(({ line }) => `  ${line}`),
      ]
    : [];
