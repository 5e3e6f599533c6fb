import { Refusal } from '../../kernel/refusal.ts';
import { close, unfinishedOf } from '../../planning/close.ts';
import { requirePlan } from '../../planning/verify.ts';
import { defineCommand } from '../command.ts';
import { optionalText } from '../inputs.ts';
import { showBrief } from './brief-view.ts';
import { takeStep } from './step.ts';
import { whichBrief } from './which-brief.ts';

export default defineCommand({
  input: { id: optionalText('The brief. By default the newest unfinished one, else the newest.') },
  positionals: ['id'],
  help: '"muster go" does this before it asks for approval. Each gap becomes a proposed unit.',
  run: async ({ id }, context) =>
    takeStep(context, whichBrief(await context.read(), id, true).id, async (desk) => {
      const { brief, state } = await desk.read();
      requirePlan(brief);
      const left = unfinishedOf(brief, state).map((unit) => unit.id);
      if (left.length > 0)
        throw new Refusal('unfinished', `There is no result to walk yet: ${left.join(', ')} must be proven first.`, [
          `muster go ${brief.id}`,
        ]);
      await close(desk, await desk.commit());
    }),
  show: showBrief,
});
