import { describeWriter } from '../../domain/kind.ts';
import { describeEvent } from '../../domain/rules.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Entry } from '../../ledger/event.ts';
import { isAnnulled } from '../../ledger/fold.ts';
import type { Reader } from '../../ledger/reader.ts';

/** An event as logs and histories give it. */
export function eventView(entry: Entry, state: Reader) {
  const { at, type, subject, by, actor, via } = entry.event;
  const undo = state.events.undoneBy(entry.id);
  const undoneBy = undo && isAnnulled(entry.id, state.history(subject)) ? undo : undefined;
  return {
    ...{ id: entry.id, at, type, subject, by, actor, via },
    says: describeEvent(entry.event),
    standing: entry.standing,
    undone: !!undoneBy,
    undoneBy,
    objection: entry.objection,
  };
}

export type EventView = ReturnType<typeof eventView>;

function markOf({ standing, undoneBy, objection }: EventView) {
  const against = objection?.against
    ?.slice(0, 3)
    .join(', ')
    .concat(objection.against.length > 3 ? ', …' : '');
  const why = oneLine(objection?.message ?? '', 160);
  return {
    counted: undoneBy && `undone by ${undoneBy}`,
    prevailed: undoneBy ? `undone by ${undoneBy}` : `clash: stands, though it had not seen ${against}`,
    clash: `clash: lost to ${against}. ${why}`,
    refused: `refused: ${why}`,
    unknown: 'unknown to this version',
  }[standing];
}

/** A history of one record can leave its `subject` out. */
export function eventLine(view: EventView, { subject = true } = {}) {
  const mark = markOf(view);
  const when = view.at.replace(/^(.{10})T(.{8}).*Z$/, '$1 $2Z');
  const what = `${describeWriter(view)} via ${view.via}: ${view.says}${mark ? ` [${mark}]` : ''}`;
  // Any field of a hand-written line can hold a line break, and would pass for another event.
  return [view.id, when, ...(subject ? [view.subject] : []), what].join('  ').replace(/[\n\t]/g, ' ');
}
