import { intake } from '../../planning/intake.ts';
import { defineCommand } from '../command.ts';
import { briefInput, readBrief } from './brief-input.ts';
import { briefView, showBrief } from './brief-view.ts';
import { whichBrief } from './which-brief.ts';

export default defineCommand({
  input: briefInput,
  positionals: ['brief'],
  help: 'No agent is called. The same text again, while its brief is unfinished, gives that brief.',
  async run(input, context) {
    const { given, assets } = await readBrief(input, context);
    const id = await intake(context, given, assets);
    const state = await context.read();
    return briefView(whichBrief(state, id), state);
  },
  show: showBrief,
});
