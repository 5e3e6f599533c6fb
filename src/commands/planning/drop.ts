import { briefDropped } from '../../domain/briefs/text-events.ts';
import { unitRetired } from '../../domain/work/events.ts';
import { isClosed, UNITS, type Unit } from '../../domain/work/model.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';
import { briefView } from './brief-view.ts';
import { whichBrief } from './which-brief.ts';

export default defineCommand({
  input: { id: text('The brief: its id, or a unique beginning of it.'), why: text('Why it is no longer wanted.') },
  positionals: ['id'],
  help: 'What has been delivered stays delivered.',
  async run({ id: typed, why }, context) {
    const { state } = await context.write((before) => {
      const { id } = whichBrief(before, typed);
      const open = before.list<Unit>(UNITS.ofBrief(id)).filter((unit) => !isClosed(unit));
      return [...open.map((unit) => unitRetired(unit.id, { why })), briefDropped(id, { why })];
    });
    return briefView(whichBrief(state, typed), state);
  },
  show: ({ id, title }) => `${id}  dropped  ${title}`,
});
