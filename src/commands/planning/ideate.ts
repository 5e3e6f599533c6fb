import { ideate } from '../../planning/ideate.ts';
import { defineCommand } from '../command.ts';
import { flagLines } from './brief-view.ts';
import { takeStep } from './step.ts';
import { briefId } from './which-brief.ts';

export default defineCommand({
  input: { id: briefId },
  positionals: ['id'],
  help: 'It runs once for each version of a brief. Flags that are raised after a plan was made call for a new plan.',
  run: ({ id }, context) => takeStep(context, id, ideate),
  show: ({ id, flags }) =>
    flags.length > 0
      ? [...flagLines({ flags }), `Next: muster question ${id}`, `  or: muster capture ${id}`].join('\n')
      : `No flags were raised.\nNext: muster capture ${id}`,
});
