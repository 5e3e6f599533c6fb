import { find } from '../../../domain/kind.ts';
import { runbookAdded } from '../../../domain/records/runbooks/events.ts';
import { RUNBOOK } from '../../../domain/records/runbooks/model.ts';
import { randomId } from '../../../kernel/ids.ts';
import { usageError } from '../../../kernel/refusal.ts';
import { defineCommand } from '../../command.ts';
import { text, texts } from '../../inputs.ts';
import { runbookLine, runbookSummary } from './views.ts';

export default defineCommand({
  input: {
    name: text('What it is for, such as "Release".'),
    stage: texts('One stage. They are walked in this order.'),
  },
  positionals: ['name'],
  help: 'Many units can walk one runbook. What must hold for a single unit is a criterion instead.',
  async run({ name, stage: stages }, context) {
    if (stages.length === 0) throw usageError('Give at least one --stage.', ['muster runbook add --help']);
    const id = randomId(RUNBOOK.prefix);
    const { state } = await context.write([runbookAdded(id, { name, stages })]);
    return runbookSummary(find(state, RUNBOOK, id), state);
  },
  show: (added) => `${runbookLine(added)}\nNext: muster runbook start ${added.id} --for <unit>`,
});
