import { passScore } from '../../planning/plan-brief.ts';
import { defineCommand } from '../command.ts';
import { exitOfPlan, showBrief } from './brief-view.ts';
import { takeStep } from './step.ts';
import { briefId, haltFlags, naming } from './which-brief.ts';

export default defineCommand({
  input: { id: briefId, ...haltFlags },
  positionals: ['id'],
  help: 'It exits 1 if the plan is halted. Units that have not changed are not rated again.',
  run: (input, context) =>
    takeStep(context, input.id, (desk) => passScore(desk, input).catch(naming(context.commandLine({ id: desk.id })))),
  show: showBrief,
  exit: exitOfPlan,
});
