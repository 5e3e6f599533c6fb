import { criterionOf } from '../../domain/work/coverage.ts';
import { unitUnblocked } from '../../domain/work/events.ts';
import type { Unit } from '../../domain/work/model.ts';
import { defineCommand } from '../command.ts';
import { optionalText } from '../inputs.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

function onlyWait({ block, criteria }: Unit) {
  const waiting = criteria.filter((criterion) => criterion.block);
  return !block && waiting.length === 1 ? waiting[0] : undefined;
}

export default defineCommand({
  input: {
    id: unitId,
    criterion: optionalText('The criterion that was blocked, such as c2. It can be left out if nothing else is.'),
    why: optionalText('The answer or news, which the next worker is given.'),
  },
  positionals: ['id'],
  run: ({ id, criterion, why }, context) =>
    changeUnit(context, id, (unit) => [
      unitUnblocked(unit.id, { why, criterion: (criterion ? criterionOf(unit, criterion) : onlyWait(unit))?.id }),
    ]),
  show: showUnitResult,
});
