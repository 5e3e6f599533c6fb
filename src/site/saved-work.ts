import type { Work } from '../domain/work/model.ts';
import { commitTree, setRef } from '../host/git/objects.ts';
import type { Repository } from '../host/git/types.ts';

export const workRefs = (unit: string) => `refs/muster/work/${unit}`;

/** Keeps a commit for good. Each has a ref of its own, so that no later attempt can displace it. */
export const keepCommit = (repository: Repository, unit: string, commit: string) =>
  setRef(repository, workRef(unit, commit), commit);

export const workRef = (unit: string, commit: string) => `${workRefs(unit)}/${commit.slice(0, 12)}`;

export async function saveWork(repository: Repository, unit: string, parent: string, tree: string): Promise<Work> {
  const commit = await commitTree(repository, { tree, parent, message: `Work on ${unit}` });
  await keepCommit(repository, unit, commit);
  return { parent, commit };
}
