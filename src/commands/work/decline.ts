import { requireProposal, unitRetired } from '../../domain/work/events.ts';
import { defineCommand } from '../command.ts';
import { optionalText } from '../inputs.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: { id: unitId, why: optionalText('Why not.') },
  positionals: ['id'],
  run: ({ id, why }, context) =>
    changeUnit(context, id, (unit) => {
      requireProposal(unit);
      return [unitRetired(unit.id, { why: why ? `Declined: ${why}` : 'Declined.' })];
    }),
  show: showUnitResult,
});
