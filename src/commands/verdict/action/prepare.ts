import * as v from 'valibot';
import { prepareAttestation } from '../../../verdict/action/prepare.ts';
import { defineCommand } from '../../command.ts';
import { choice, described, text } from '../../inputs.ts';

export default defineCommand({
  input: {
    rechecked: described('The output of the recheck job.', v.string()),
    base: text('The one branch whose pushes are attested.'),
    anchor: choice('Whether to hold the ledger to the last attested head.', ['true', 'false']),
  },
  run: (input, context) => prepareAttestation(context, { ...input, anchor: input.anchor === 'true' }),
  show: ({ head, anchor = [] }) =>
    [...anchor.map((old) => `The ledger has only grown since ${old}.`), `To be attested: ${head}`].join('\n'),
});
