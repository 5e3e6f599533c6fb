import { Refusal } from '../../kernel/refusal.ts';
import { resolveCommit } from './objects.ts';
import { askGit, git, records, tryGit } from './run.ts';
import type { Repository } from './types.ts';

/** Where the owner's checkout stands. Refuses when no work can start from it. */
export async function inspectCheckout(
  repository: Repository,
): Promise<{ branch: string; commit: string; uncommitted: string[] }> {
  await requireRecentGit(repository);
  const [commit, branch] = await Promise.all([resolveCommit(repository, 'HEAD'), branchOf(repository)]);
  if (!commit)
    throw new Refusal('no-commits', 'This repository has no commits yet, so there is nothing to start work from.', [
      'git add -A && git commit --allow-empty -m "First commit"',
    ]);
  if (!branch)
    throw new Refusal('detached-head', 'HEAD is detached, so there is no branch to deliver to.', [
      'git switch -',
      'git switch -c my-work',
    ]);
  await requireLfsIfUsed(repository);
  return { branch, commit, uncommitted: await uncommittedPaths(repository, 'normal') };
}

/** The branch that is checked out in `repository.root`. */
export const branchOf = async (repository: Repository) =>
  (await askGit(repository, ['symbolic-ref', '--quiet', 'HEAD']))?.trimEnd().replace(/^refs\/heads\//, '');

export async function uncommittedPaths(repository: Repository, untracked: 'normal' | 'no') {
  const args = ['status', '--porcelain', '-z', '--no-renames', '--ignore-submodules=dirty', `-u${untracked}`];
  return [...new Set(records(await git(repository, args)).map((record) => record.slice(3)))];
}

async function requireRecentGit(repository: Repository) {
  const version = /(\d+)\.(\d+)/.exec((await tryGit(repository, ['version'])).stdout);
  if (version && Number(version[1]) * 1000 + Number(version[2]) >= 2038) return;
  throw new Refusal(
    'git-too-old',
    `Muster needs git 2.38 or later, and found ${version ? `git ${version[0]}` : 'no git'}.`,
    [process.platform === 'darwin' ? 'brew install git' : 'sudo apt-get install git'],
  );
}

async function requireLfsIfUsed(repository: Repository) {
  const options = { env: { GIT_LITERAL_PATHSPECS: '0' }, maxBytes: 1 };
  if (!(await git(repository, ['ls-files', '--', ':(attr:filter=lfs)'], options))) return;
  const filter = await askGit(repository, ['config', '--get-regexp', '^filter\\.lfs\\.(process|smudge)$']);
  const installed = (await tryGit(repository, ['lfs', 'version'])).exitCode === 0;
  if (filter && installed) return;
  const install = process.platform === 'darwin' ? 'brew install git-lfs' : 'sudo apt-get install git-lfs';
  throw new Refusal(
    'lfs-missing',
    'This repository keeps files in Git LFS, which is not set up here, so checks would see pointers in their place.',
    [`${installed ? '' : `${install} && `}git lfs install && git lfs pull`],
  );
}

export async function requireIdentity(repository: Repository) {
  // Left to itself git makes up an address from the host name.
  const config = { 'user.useConfigOnly': String(!process.env.EMAIL) };
  const answers = await Promise.all(
    ['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT'].map((name) => tryGit(repository, ['var', name], { config })),
  );
  if (answers.every(({ exitCode }) => exitCode === 0)) return;
  throw new Refusal('no-git-identity', 'Delivered commits carry your name and address, and git does not know them.', [
    'git config --global user.name "Your Name" && git config --global user.email you@example.com',
  ]);
}
