import { unitReported } from '../../domain/work/events.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: { id: unitId, text: text('Where it stands, for whoever picks it up next.') },
  positionals: ['id', 'text'],
  run: ({ id, text }, context) => changeUnit(context, id, (unit) => [unitReported(unit.id, { text })]),
  show: showUnitResult,
});
