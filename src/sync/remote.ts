import { resolveCommit } from '../host/git/objects.ts';
import { fetchRef, pushRef, type Remote, remotesOf, usual } from '../host/git/remotes.ts';
import { tryGit } from '../host/git/run.ts';
import type { Repository } from '../host/git/types.ts';
import { Refusal } from '../kernel/refusal.ts';
import { shellWord } from '../kernel/text.ts';

export const BRANCH = 'muster/ledger';
const BRANCH_REF = `refs/heads/${BRANCH}`;
const INCOMING = 'refs/muster/sync/incoming';
export const OUTGOING = 'refs/muster/sync/outgoing';
/** The last commit of the branch that this clone accepted: the synced copy that `doctor` restores from. */
export const ACCEPTED = 'refs/muster/sync/accepted';

const PROBE_MS = 4000;

export type { Remote };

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
export const fetchBranch = (remote: Remote) => fetchRef(remote, BRANCH_REF, INCOMING);

export const pushBranch = (remote: Remote, commit: string) => pushRef(remote, commit, BRANCH_REF);

/** Ways out when the branch itself was rewritten: put back what this clone accepted, or accept what is there now. */
export const putBack = ({ name }: Remote) => `git push --force ${shellWord(name)} ${ACCEPTED}:${BRANCH_REF}`;
export const giveWay = `git update-ref ${ACCEPTED} ${INCOMING} && muster doctor`;
