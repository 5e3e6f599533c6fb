import { isOn } from '../../host/git/objects.ts';
import { git } from '../../host/git/run.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Context } from '../../project/context.ts';
import { BRANCH, chooseRemote, trackedTip } from '../../sync/remote.ts';
import { takeLedgerAt, withSyncLock } from '../../sync/sync.ts';

/**
 * Takes the ledger from what the checkout fetched, so no credential has to stay on disk, and gives its commit.
 * With `pinned` it is the ledger as it was then, however the branch has grown.
 */
export async function ledgerOfCheckout(context: Context, pinned?: string) {
  const { repository } = context;
  if ((await git(repository, ['rev-parse', '--is-shallow-repository'])).trim() === 'true')
    throw new Refusal('shallow-clone', 'The checkout has no history. Give actions/checkout "fetch-depth: 0".');
  const remote = await chooseRemote(repository);
  const tip = await trackedTip(remote);
  if (!tip)
    throw new Refusal(
      'no-ledger',
      `This repository has no branch ${BRANCH}. Push it from a clone that has the ledger.`,
      ['muster sync'],
    );
  if (pinned && !(await isOn(repository, pinned, tip)))
    throw new Refusal('ledger-changed', `The branch ${BRANCH} was rewritten after the recheck.`, ['muster sync']);
  await withSyncLock(context, () => takeLedgerAt(context, remote, pinned ?? tip));
  return pinned ?? tip;
}
