import { exitCriterionAdded } from '../../../domain/records/goals/events.ts';
import { MILESTONE } from '../../../domain/records/goals/model.ts';
import { randomId } from '../../../kernel/ids.ts';
import { defineCommand } from '../../command.ts';
import { text } from '../../inputs.ts';
import { changeRecord, idOf } from '../change.ts';
import { goalLine, milestoneResult } from './views.ts';

export default defineCommand({
  input: { id: idOf(MILESTONE), text: text('One more thing that must hold before it is reached.') },
  positionals: ['id', 'text'],
  async run(input, context) {
    const { id, state } = await changeRecord(context, MILESTONE, input.id, ({ id }) => [
      exitCriterionAdded(id, { id: randomId('k', 8), text: input.text }),
    ]);
    return milestoneResult(id, state);
  },
  show: goalLine,
});
