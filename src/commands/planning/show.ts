import { readable } from '../../domain/briefs/views.ts';
import { defineCommand } from '../command.ts';
import { flag, optionalText } from '../inputs.ts';
import { briefView, showBrief } from './brief-view.ts';
import { whichBrief } from './which-brief.ts';

export default defineCommand({
  input: {
    id: optionalText('The brief. By default the newest unfinished one, else the newest.'),
    text: flag('Print its text, in place of its plan.'),
  },
  positionals: ['id'],
  help: 'With --json, "text" is the brief exactly as it was given.',
  async run({ id, text }, context) {
    const state = await context.read();
    const brief = whichBrief(state, id, true);
    return text
      ? { id: brief.id, text: brief.text }
      : { ...briefView(brief, state), text: brief.text, posts: brief.posts };
  },
  show: (data) => ('status' in data && data.status ? showBrief(data) : readable(data.text).trimEnd()),
});
