import { withSite } from '../../../site/site.ts';
import { measure } from '../../../steering/measure.ts';
import { defineCommand } from '../../command.ts';
import { outcomeView, showOutcome } from './view.ts';

export default defineCommand({
  input: {},
  async run(_, context) {
    await withSite(context, measure);
    return outcomeView(await context.read());
  },
  show: showOutcome,
});
