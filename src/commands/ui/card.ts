import { stateOf } from '../../domain/work/coverage.ts';
import type { Unit } from '../../domain/work/model.ts';
import { summaryOf } from '../../domain/work/views.ts';
import { oneLine } from '../../kernel/text.ts';
import type { View } from '../../ledger/rules.ts';

/** A unit as the board and the graph draw it. */
export const cardOf = (unit: Unit, view: View) => ({
  ...summaryOf(unit, view),
  outcome: oneLine(unit.outcome, 200),
  criteria: unit.criteria.map((criterion) => stateOf(unit, criterion)),
  after: unit.after,
  attempts: unit.attempts,
  spend: unit.spend,
});

export type Card = ReturnType<typeof cardOf>;
