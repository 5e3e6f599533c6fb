import { EXIT } from '../../../kernel/refusal.ts';
import { recheckJob } from '../../../verdict/action/recheck.ts';
import { allAgree } from '../../../verdict/recheck/recheck.ts';
import { showRecheck } from '../../../verdict/recheck/show.ts';
import { defineCommand } from '../../command.ts';
import { flag } from '../../inputs.ts';

export default defineCommand({
  input: { trustConfig: flag('As for muster recheck.') },
  run: ({ trustConfig }, context) => recheckJob(context, trustConfig),
  show: showRecheck,
  exit: (result) => (allAgree(result) ? EXIT.done : EXIT.refused),
});
