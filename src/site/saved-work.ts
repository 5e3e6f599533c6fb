import type { Unit, Work } from '../domain/work/model.ts';
import { commitTree, setRef } from '../host/git/objects.ts';
import { git, tryGit } from '../host/git/run.ts';
import type { Repository } from '../host/git/types.ts';
import type { View } from '../ledger/rules.ts';

const WORK_REFS = 'refs/muster/work';

/** Keeps a commit until its unit is delivered. Each has a ref of its own, so that no later attempt can displace it. */
export const keepCommit = (repository: Repository, unit: string, commit: string) =>
  setRef(repository, workRef(unit, commit), commit);

export const workRef = (unit: string, commit: string) => `${WORK_REFS}/${unit}/${commit.slice(0, 12)}`;

export async function saveWork(repository: Repository, unit: string, parent: string, tree: string): Promise<Work> {
  const commit = await commitTree(repository, { tree, parent, message: `Work on ${unit}` });
  await keepCommit(repository, unit, commit);
  return { parent, commit };
}

/** Once a unit's work from this clone is on its base, its attempts are only clutter. Work that lost to another clone's stays. */
export async function dropDeliveredWork(repository: Repository, view: View) {
  const refs = (await git(repository, ['for-each-ref', '--format=%(refname)', WORK_REFS])).split('\n');
  const kept = new Set(refs);
  const spent = refs.filter((ref) => {
    const unit = view.get<Unit>(ref.split('/')[3] ?? '');
    return unit?.done?.commit && unit.proof && kept.has(workRef(unit.id, unit.proof.commit));
  });
  if (spent.length > 0)
    await tryGit(repository, ['update-ref', '--stdin'], { input: spent.map((ref) => `delete ${ref}\n`).join('') });
}
