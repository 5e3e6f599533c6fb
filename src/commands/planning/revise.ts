import { revise } from '../../planning/intake.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';
import { briefInput, readBrief } from './brief-input.ts';
import { showBrief } from './brief-view.ts';
import { storeAndDefine } from './step.ts';
import { ideateFlag, whichBrief } from './which-brief.ts';

export default defineCommand({
  input: { id: text('The brief: its id, or a unique beginning of it.'), ...briefInput, ideate: ideateFlag },
  positionals: ['id', 'brief'],
  quiet: true,
  help: `Give the whole new text; "muster brief export" writes out the present one. Delivered and proven units stay, and so does every other unit that still fits.

Example:
  muster brief revise b-7k2 --file docs/export-design.md`,
  async run(input, context) {
    const { id } = whichBrief(await context.read(), input.id);
    const { given, assets } = await readBrief(input, context);
    return storeAndDefine(context, input, () => revise(context, id, given, assets).then(() => id));
  },
  show: showBrief,
});
