import { intake } from '../../planning/intake.ts';
import { defineCommand } from '../command.ts';
import { briefInput, readBrief } from './brief-input.ts';
import { showBrief } from './brief-view.ts';
import { storeAndDefine } from './step.ts';
import { ideateFlag } from './which-brief.ts';

export default defineCommand({
  input: { ...briefInput, ideate: ideateFlag },
  positionals: ['brief'],
  quiet: true,
  help: `It runs intake, ideate and capture, and builds nothing. Read and edit the units, then run "muster go".

Examples:
  muster start "Slugs should drop accents"
  muster start --file docs/export-design.md`,
  async run(input, context) {
    const { given, assets } = await readBrief(input, context);
    return storeAndDefine(context, input, () => intake(context, given, assets));
  },
  show: showBrief,
});
