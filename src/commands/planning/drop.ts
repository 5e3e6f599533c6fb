import { dropBrief } from '../../domain/briefs/drop.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';
import { briefView } from './brief-view.ts';
import { whichBrief } from './which-brief.ts';

export default defineCommand({
  input: { id: text('The brief: its id, or a unique beginning of it.'), why: text('Why it is no longer wanted.') },
  positionals: ['id'],
  help: 'What has been delivered stays delivered.',
  async run({ id: typed, why }, context) {
    const { state } = await context.write((before) => dropBrief(whichBrief(before, typed).id, why, before));
    return briefView(whichBrief(state, typed), state);
  },
  show: ({ id, title }) => `${id}  dropped  ${title}`,
});
