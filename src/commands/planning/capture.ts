import { currentPlan } from '../../domain/briefs/model.ts';
import { capture } from '../../planning/capture/capture.ts';
import { defineCommand } from '../command.ts';
import { flag } from '../inputs.ts';
import { showBrief } from './brief-view.ts';
import { takeStep } from './step.ts';
import { briefId } from './which-brief.ts';

export default defineCommand({
  input: { id: briefId, again: flag('Plan again although there is a plan. Finished units stay.') },
  positionals: ['id'],
  run: ({ id, again }, context) =>
    takeStep(context, id, async (desk) => {
      if (again || !currentPlan((await desk.read()).brief)) await capture(desk);
      else context.session.say(`${desk.id} is planned already. To plan it again: muster capture ${desk.id} --again`);
    }),
  show: showBrief,
});
