import { audit } from '../../planning/audit.ts';
import { defineCommand } from '../command.ts';
import { showBrief } from './brief-view.ts';
import { takeStep } from './step.ts';
import { briefId } from './which-brief.ts';

export default defineCommand({
  input: { id: briefId },
  positionals: ['id'],
  help: 'It runs once for each plan. Afterwards the units can be started, by "muster go", "muster run" or by hand.',
  run: ({ id }, context) => takeStep(context, id, (desk) => audit(desk, { sparing: false })),
  show: showBrief,
});
