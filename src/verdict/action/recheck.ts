import { deliveredUnits } from '../../domain/verdict/every-unit.ts';
import { git } from '../../host/git/run.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import { headOf } from '../../ledger/head.ts';
import { issueCodes } from '../../ledger/issues.ts';
import type { Context } from '../../project/context.ts';
import { allAgree, recheck } from '../recheck/recheck.ts';
import { ledgerOfCheckout } from './ledger.ts';
import { runnerOf } from './runner.ts';

/** Units that the branch's commits name. A merged pull request is always ahead of the ledger, so this only warns. */
async function unitsOnBranch({ repository }: Context) {
  const format = '--format=%(trailers:key=Muster-Unit,valueonly)';
  return (await git(repository, ['rev-list', '--no-commit-header', format, 'HEAD', '--'])).match(/^w-\w+$/gm) ?? [];
}

/** The first job. Only when every unit agrees does it give the output that the second one needs. */
export async function recheckJob(context: Context, trustConfig: boolean) {
  const runner = runnerOf(context.session);
  if (runner.maySign)
    throw new Refusal(
      'may-sign',
      'This job runs the project\'s code, so it must not be able to sign. Give it "permissions: { contents: read }" only.',
    );
  const ledger = await ledgerOfCheckout(context);
  const state = await context.read();
  const [head, issues, ids] = [headOf(state), issueCodes(state), deliveredUnits(state)];
  if (ids.length === 0)
    throw new Refusal(
      'nothing-delivered',
      'The ledger holds no delivered unit, so there is nothing to recheck or attest. Sync the clone that delivered, and run this again.',
      ['muster sync'],
    );
  const known = new Set(ids);
  const unrecorded = (await unitsOnBranch(context)).filter((id) => !known.has(id));
  if (unrecorded.length > 0)
    runner.warn(
      `Not rechecked, since the ledger does not record their delivery: ${oneLine(unrecorded.join(', '), 500)}`,
    );
  if (issues.length > 0) runner.warn(`The ledger has issues, which muster doctor explains: ${issues.join(', ')}`);

  const result = await recheck(context, ids, { trustConfig });
  if (allAgree(result)) runner.output({ rechecked: [runner.commit, ledger, head].join(' ') });
  return result;
}
