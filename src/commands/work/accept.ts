import { unitAccepted } from '../../domain/work/events.ts';
import { defineCommand } from '../command.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: { id: unitId },
  positionals: ['id'],
  run: ({ id }, context) => changeUnit(context, id, (unit) => [unitAccepted(unit.id, {})]),
  show: showUnitResult,
});
