import { git } from '../../host/git/run.ts';
import type { Repository } from '../../host/git/types.ts';

const linesOf = (text: string) => text.split('\n').filter(Boolean);

/** Every commit of a base branch as this clone or its remotes have it, and the commits that hold each tree. */
async function historyOf(repository: Repository, base: string) {
  const refs = linesOf(await git(repository, ['for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/remotes']));
  const named = refs.filter((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '') === base);
  // A branch is often deleted once it has been merged into another.
  const tips = named.length > 0 ? named : ['--ignore-missing', 'HEAD'];
  const commits = new Set<string>();
  const withTree = new Map<string, string[]>();
  const listed = await git(repository, ['rev-list', '--no-commit-header', '--format=%H %T', ...tips, '--']);
  for (const [commit = '', tree = ''] of linesOf(listed).map((line) => line.split(' '))) {
    commits.add(commit);
    withTree.set(tree, [...(withTree.get(tree) ?? []), commit]);
  }
  return { commits, withTree, exists: named.length > 0 };
}

export type History = Awaited<ReturnType<typeof historyOf>>;

/** Reads each base once. */
export function histories(repository: Repository) {
  const known = new Map<string, Promise<History>>();
  return (base: string) => {
    const history = known.get(base) ?? historyOf(repository, base);
    known.set(base, history);
    return history;
  };
}
