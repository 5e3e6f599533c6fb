import { exitCriterionCovered } from '../../../domain/records/goals/events.ts';
import { MILESTONE } from '../../../domain/records/goals/model.ts';
import { defineCommand } from '../../command.ts';
import { text } from '../../inputs.ts';
import { changeRecord, idOf } from '../change.ts';
import { goalLine, milestoneResult } from './views.ts';

export default defineCommand({
  input: { id: idOf(MILESTONE), criterion: text('Such as c2.'), why: text('How it is met.') },
  positionals: ['id'],
  async run({ id: typed, criterion: label, why }, context) {
    const { id, state } = await changeRecord(context, MILESTONE, typed, ({ id, criteria }) => [
      exitCriterionCovered(id, { criterion: criteria[Number(label.replace(/^c/i, '')) - 1]?.id ?? label, why }),
    ]);
    return milestoneResult(id, state);
  },
  show: goalLine,
});
