import { resolve, resolveId } from '../../domain/kind.ts';
import { BRIEF_OF_UNIT, UNIT, UNITS, type Unit } from '../../domain/work/model.ts';
import type { Reader } from '../../ledger/reader.ts';

export const isBriefId = (typed: string) => typed.toLowerCase().startsWith(`${BRIEF_OF_UNIT.prefix}-`);

/** A brief stands for its accepted units. */
export function unitsNamed(typed: string[], state: Reader) {
  const units = typed.flatMap((id) =>
    isBriefId(id)
      ? state
          .list<Unit>(UNITS.ofBrief(resolveId(state, BRIEF_OF_UNIT, id)))
          .filter(({ retired, proposal }) => !retired && !proposal)
      : resolve(state, UNIT, id),
  );
  return [...new Map(units.map((unit) => [unit.id, unit])).values()];
}
