import { find } from '../../../domain/kind.ts';
import { objectiveAdded } from '../../../domain/records/goals/events.ts';
import { OBJECTIVE } from '../../../domain/records/goals/model.ts';
import { randomId } from '../../../kernel/ids.ts';
import { defineCommand } from '../../command.ts';
import { optionalText, text } from '../../inputs.ts';
import { goalLine, objectiveSummary } from './views.ts';

export default defineCommand({
  input: { outcome: text('What the project is to achieve.'), why: optionalText('Why it matters.') },
  positionals: ['outcome'],
  async run(input, context) {
    const id = randomId(OBJECTIVE.prefix);
    const { state } = await context.write([objectiveAdded(id, input)]);
    return objectiveSummary(find(state, OBJECTIVE, id), state);
  },
  show: (added) =>
    `${goalLine(added)}\nNext: muster milestone add "<outcome>" --criteria "<exit criterion>" --for ${added.id}`,
});
