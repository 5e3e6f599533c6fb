import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { canonicalJson } from '../../../kernel/digest.ts';
import { Refusal } from '../../../kernel/refusal.ts';
import { predicatesIn } from '../../../verdict/compare.ts';
import { defineCommand } from '../../command.ts';
import { described, text } from '../../inputs.ts';

export default defineCommand({
  input: {
    folder: text('Where the step before left the verdict.'),
    bundle: described('The file that actions/attest wrote; empty if it failed.', v.string()),
  },
  async run({ folder, bundle }) {
    const signed = existsSync(bundle) ? readFileSync(bundle, 'utf8') : '';
    if (signed.trim() === '')
      throw new Refusal(
        'not-attested',
        'No attestation was made. If the step above was refused access, add "attestations: write" to the permissions of this job. A private repository also needs GitHub Enterprise Cloud.',
      );
    const meant = readFileSync(join(folder, 'verdict.json'), 'utf8');
    const attested = predicatesIn(signed, 'The attestation').find((one) => canonicalJson(one) === meant);
    if (!attested)
      throw new Refusal('not-attested', 'The attestation holds another verdict than the one that was made.');
    return { head: attested.head };
  },
  show: ({ head }) => `Attested the verdict at head ${head}.`,
});
