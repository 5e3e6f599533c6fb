import { claimReleased } from '../../domain/work/claim-events.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { defineCommand } from '../command.ts';
import { optionalText } from '../inputs.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: { id: unitId, why: optionalText('Why it is given up.') },
  positionals: ['id'],
  run: ({ id, why }, context) =>
    changeUnit(context, id, ({ id, claim }) => {
      if (!claim) throw new Refusal('not-claimed', `Nobody has ${id}.`, [`muster work start ${id}`]);
      if (claim.run) throw new Refusal('claimed', `A muster run has ${id}.`, [`muster stop ${id}`]);
      return [claimReleased(id, { claim: claim.id, why: why ?? 'given up' })];
    }),
  show: showUnitResult,
});
