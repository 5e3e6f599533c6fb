import { unitRetired } from '../../domain/work/events.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: { id: unitId, why: text('Why it is no longer wanted.') },
  positionals: ['id'],
  run: ({ id, why }, context) => changeUnit(context, id, (unit) => [unitRetired(unit.id, { why })]),
  show: showUnitResult,
});
