import { resolveId } from '../../../domain/kind.ts';
import { milestoneAdded } from '../../../domain/records/goals/events.ts';
import { MILESTONE, OBJECTIVE } from '../../../domain/records/goals/model.ts';
import { randomId } from '../../../kernel/ids.ts';
import { defineCommand } from '../../command.ts';
import { optionalText, text, texts } from '../../inputs.ts';
import { goalLine, milestoneResult } from './views.ts';

export default defineCommand({
  input: {
    outcome: text('What will be true once it is reached.'),
    criteria: texts('An exit criterion. They are numbered c1, c2, … in this order.'),
    for: optionalText('The objective that it serves.'),
  },
  positionals: ['outcome'],
  help: 'It is reached once every exit criterion is covered and no unit under it is open.',
  async run(input, context) {
    const id = randomId(MILESTONE.prefix);
    const criteria = input.criteria.map((text) => ({ id: randomId('k', 8), text }));
    const { state } = await context.write((before) => [
      milestoneAdded(id, {
        outcome: input.outcome,
        criteria,
        objective: input.for && resolveId(before, OBJECTIVE, input.for),
      }),
    ]);
    return milestoneResult(id, state);
  },
  show: (added) => `${goalLine(added)}\nNext: muster work add "<outcome>" --for ${added.id}`,
});
