import { criterionOf } from '../../domain/work/coverage.ts';
import { unitBlocked } from '../../domain/work/events.ts';
import { BLOCK_KINDS } from '../../domain/work/model.ts';
import { defineCommand } from '../command.ts';
import { choice, optionalText } from '../inputs.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: {
    id: unitId,
    on: choice('What it waits on. A decision goes to the owner.', BLOCK_KINDS),
    criterion: optionalText('Block only this criterion, such as c2; the unit keeps its status.'),
    why: optionalText('What is needed.'),
  },
  positionals: ['id'],
  run: ({ id, on, criterion, why }, context) =>
    changeUnit(context, id, (unit) => [
      unitBlocked(unit.id, { on, why, criterion: criterion && criterionOf(unit, criterion).id }),
    ]),
  show: showUnitResult,
});
