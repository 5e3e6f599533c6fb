import { resolveCommit } from '../host/git/objects.ts';
import { git, tryGit } from '../host/git/run.ts';
import type { Repository } from '../host/git/types.ts';
import { maskCredentials } from '../kernel/credentials.ts';
import { Refusal } from '../kernel/refusal.ts';
import { shellWord } from '../kernel/text.ts';

export const BRANCH = 'muster/ledger';
const BRANCH_REF = `refs/heads/${BRANCH}`;
const INCOMING = 'refs/muster/sync/incoming';
export const OUTGOING = 'refs/muster/sync/outgoing';
/** The last commit of the branch that this clone accepted: the synced copy that `doctor` restores from. */
export const ACCEPTED = 'refs/muster/sync/accepted';

const PROBE_MS = 4000;
const TRANSFER = { timeoutMs: 10 * 60_000, env: { LC_ALL: 'C' } };

export interface Remote {
  repository: Repository;
  name: string;
}

const remotesOf = async (repository: Repository) => (await git(repository, ['remote'])).split('\n').filter(Boolean);
const usual = (names: string[]) => (names.length === 1 ? names[0] : names.find((name) => name === 'origin'));

export async function usualRemote(repository: Repository): Promise<Remote | undefined> {
  const name = usual(await remotesOf(repository));
  return name ? { repository, name } : undefined;
}

export async function chooseRemote(repository: Repository, wanted?: string): Promise<Remote> {
  const names = await remotesOf(repository);
  const name = wanted === undefined ? usual(names) : names.find((candidate) => candidate === wanted);
  if (name) return { repository, name };
  if (names.length === 0)
    throw new Refusal('no-remote', 'This repository has no git remote to sync through.', [
      'git remote add origin <url> && muster sync',
    ]);
  throw new Refusal(
    'no-remote',
    `There is no remote named ${wanted ?? 'origin'}. Choose one of ${names.join(', ')}.`,
    names.map((other) => `muster sync --remote ${shellWord(other)}`),
  );
}

/** A quick look, for callers that go on without the remote. */
export async function probeBranch({ repository, name }: Remote) {
  const { exitCode } = await tryGit(repository, ['ls-remote', '--exit-code', '--', name, BRANCH_REF], {
    timeoutMs: PROBE_MS,
  });
  return exitCode === 0 ? 'there' : exitCode === 2 ? 'absent' : 'unreachable';
}

/** The branch as `git clone` or `git fetch` last saw it. */
export const trackedTip = ({ repository, name }: Remote) => resolveCommit(repository, `refs/remotes/${name}/${BRANCH}`);

/** The tip of the branch, or undefined if the remote has none. */
export async function fetchBranch({ repository, name }: Remote) {
  const options = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-filter'];
  const { exitCode, stderr } = await tryGit(
    repository,
    ['fetch', ...options, '--', name, `+${BRANCH_REF}:${INCOMING}`],
    TRANSFER,
  );
  if (exitCode === 0) return resolveCommit(repository, INCOMING);
  if (stderr.includes("couldn't find remote ref")) return undefined;
  throw new Refusal('remote-unreachable', `Cannot fetch from ${name}: ${maskCredentials(stderr.trim())}`, [
    `git ls-remote ${shellWord(name)}`,
  ]);
}

/** Never forces. Gives git's words if the commit was not taken. */
export async function pushBranch({ repository, name }: Remote, commit: string) {
  const options = ['--quiet', '--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
  const { exitCode, stderr } = await tryGit(
    repository,
    ['push', ...options, '--', name, `${commit}:${BRANCH_REF}`],
    TRANSFER,
  );
  return exitCode === 0 ? undefined : maskCredentials(stderr.trim()) || `exit code ${exitCode}`;
}

/** Ways out when the branch itself was rewritten: put back what this clone accepted, or accept what is there now. */
export const putBack = ({ name }: Remote) => `git push --force ${shellWord(name)} ${ACCEPTED}:${BRANCH_REF}`;
export const giveWay = `git update-ref ${ACCEPTED} ${INCOMING} && muster doctor`;
