import type { Landing } from '../../domain/work/model.ts';
import { isOn, resolveCommit, treeOf } from '../../host/git/objects.ts';
import { git } from '../../host/git/run.ts';
import { applyChange } from '../../host/git/trees.ts';
import type { PullRequest } from '../../host/github.ts';
import type { Upstream } from './upstream.ts';

/** Where a unit's change lies on the base after its pull request was squashed or rebased; undefined if it is not there. */
export async function placeAfterMerge(upstream: Upstream, request: PullRequest, id: string, landing: Landing) {
  const { repository } = upstream.remote;
  const merged = request.mergeCommit?.oid;
  if (!merged || !(await isOn(repository, merged, await upstream.head()))) return undefined;
  const isHere = async (commit: string) => !!(await resolveCommit(repository, commit));
  if (!(await isHere(request.headRefOid))) await upstream.fetch(`refs/pull/${request.number}/head`);
  const tree = await treeOf(repository, merged);

  /** The newest commit since the branch began that names the unit. */
  const naming = async (tip: string) =>
    (await isHere(tip)) &&
    (
      await git(repository, [
        'rev-list',
        '-1',
        '-F',
        `--grep=Muster-Unit: ${id}`,
        '--ignore-missing',
        tip,
        `^${landing.parent}`,
      ])
    ).trim();
  const changesNothing = async () => {
    if (!(await isHere(landing.commit))) return false;
    const applied = await applyChange(repository, { onto: merged, base: landing.parent, commit: landing.commit });
    return applied.tree === tree && applied.conflicts.length === 0;
  };
  // Someone may have rewritten the branch, and left the unit out.
  if (!(await naming(request.headRefOid)) && !(await changesNothing())) return undefined;

  const commit = (await naming(merged)) || merged;
  const parent = await resolveCommit(repository, `${commit}^`);
  return parent ? { base: landing.base, parent, commit, tree, pullRequest: request.url } : undefined;
}
