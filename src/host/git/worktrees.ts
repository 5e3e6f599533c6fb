import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { branchOf } from './checkout.ts';
import { git, records, tryGit } from './run.ts';
import type { Repository } from './types.ts';

export interface Holder {
  checkout: Repository;
  /** The folder with this checkout's own HEAD and index. */
  state: string;
  /** A rebase, merge or the like is under way there. */
  busy: boolean;
}

const UNDER_WAY = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply', 'sequencer'];
// While these run HEAD is detached, yet they will come back to the branch that the file names.
const RETURNS_TO = ['rebase-merge/head-name', 'rebase-apply/head-name', 'BISECT_START'];

/** The checkouts that have this branch. */
export async function holdersOf(repository: Repository, branch: string): Promise<Holder[]> {
  const listed = records(await git(repository, ['worktree', 'list', '--porcelain', '-z']))
    .filter((record) => record.startsWith('worktree '))
    .map((record) => record.slice('worktree '.length))
    .filter((root) => existsSync(join(root, '.git')));
  const holders = new Map<string, Holder>();
  for (const root of new Set([repository.root, ...listed])) {
    const checkout = { ...repository, root };
    const state = (await tryGit(checkout, ['rev-parse', '--absolute-git-dir'])).stdout.slice(0, -1);
    if (!state) continue;
    const has = (file: string) => existsSync(join(state, file));
    const returning = RETURNS_TO.filter(has).some((file) =>
      [branch, `refs/heads/${branch}`].includes(readFileSync(join(state, file), 'utf8').trim()),
    );
    if (returning || (await branchOf(checkout)) === branch)
      holders.set(state, { checkout, state, busy: returning || UNDER_WAY.some(has) });
  }
  return [...holders.values()];
}
