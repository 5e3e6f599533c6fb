import { criterionOf } from '../../domain/work/coverage.ts';
import { unitUnblocked } from '../../domain/work/events.ts';
import { defineCommand } from '../command.ts';
import { optionalText } from '../inputs.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: {
    id: unitId,
    criterion: optionalText('The criterion that was blocked, such as c2.'),
    why: optionalText('The answer or news, which the next worker is given.'),
  },
  positionals: ['id'],
  run: ({ id, criterion, why }, context) =>
    changeUnit(context, id, (unit) => [
      unitUnblocked(unit.id, { why, criterion: criterion && criterionOf(unit, criterion).id }),
    ]),
  show: showUnitResult,
});
