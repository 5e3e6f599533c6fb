import { commandsOf, labelOf } from '../work/coverage.ts';
import type { Unit } from '../work/model.ts';

/** Each command that the gate runs for a unit, with the name it has in receipts. A holdout's `command` is its digest. */
export const gateCommandsOf = (unit: Unit) =>
  unit.criteria.flatMap((criterion) =>
    commandsOf(criterion).map(({ kind, command }) => ({
      criterion: labelOf(unit, criterion),
      kind,
      command,
      shownAs: kind === 'holdout' ? `holdout:${command}` : command,
    })),
  );
