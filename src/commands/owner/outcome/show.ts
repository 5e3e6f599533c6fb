import { defineCommand } from '../../command.ts';
import { outcomeView, showOutcome } from './view.ts';

export default defineCommand({
  impliedVerb: 'show',
  input: {},
  help: 'See also: muster outcome set, muster outcome measure, muster drive',
  run: async (_, context) => outcomeView(await context.read()),
  show: showOutcome,
});
