import { join } from 'node:path';
import { resolveCommit } from '../../host/git/objects.ts';
import { fetchRef, pushRef, type Remote, remotesOf, usual } from '../../host/git/remotes.ts';
import { askGit, git } from '../../host/git/run.ts';
import type { Repository } from '../../host/git/types.ts';
import { gitHubAt } from '../../host/github.ts';
import { withLock } from '../../host/lock.ts';
import { sha256 } from '../../kernel/digest.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { count, oneLine, shellWord } from '../../kernel/text.ts';
import type { Context } from '../../project/context.ts';

const PROBE_BRANCH = 'muster/probe';

const copyOf = (ref: string) => `refs/muster/upstream/${sha256(ref).slice(0, 16)}`;

async function remoteFor(repository: Repository, base: string): Promise<Remote> {
  const names = await remotesOf(repository);
  const tracked = (await askGit(repository, ['config', '--get', `branch.${base}.remote`]))?.trim();
  const name = names.find((candidate) => candidate === tracked) ?? usual(names);
  if (name) return { repository, name };
  throw new Refusal('missing-creds', `Delivery is by pull request, and ${base} has no git remote to open one on.`, [
    `${names.length > 0 ? 'git push -u <remote>' : 'git remote add origin <url> && git push -u origin'} ${shellWord(base)}`,
  ]);
}

async function openUpstream({ repository, ledger }: Context, base: string) {
  const remote = await remoteFor(repository, base);
  const github = await gitHubAt(remote);
  const fetch = (ref: string) =>
    withLock(join(ledger.dir, 'locks', 'upstream'), () => fetchRef(remote, ref, copyOf(ref)));
  const seen = new Map<string, Promise<string | undefined>>();

  /** A branch of the remote as this command last saw it. */
  function tipOf(branch: string) {
    const tip = seen.get(branch) ?? fetch(`refs/heads/${branch}`);
    seen.set(branch, tip);
    tip.catch(() => seen.delete(branch));
    return tip;
  }

  async function head() {
    const commit = await tipOf(base);
    if (commit) return commit;
    throw new Refusal('base-missing', `The branch ${base}, which this work is for, does not exist on ${remote.name}.`, [
      `git push -u ${shellWord(remote.name)} ${shellWord(base)}`,
    ]);
  }

  return { base, remote, github, fetch, tipOf, head, lookAgain: () => seen.clear() };
}

/** A base branch as its remote has it. Pull requests start there, whatever the local branch holds. */
export type Upstream = Awaited<ReturnType<typeof openUpstream>>;

const opened = new WeakMap<Context, Map<string, Promise<Upstream>>>();

export function upstreamOf(context: Context, base: string) {
  const known = opened.get(context) ?? new Map<string, Promise<Upstream>>();
  const upstream = known.get(base) ?? openUpstream(context, base);
  opened.set(context, known.set(base, upstream));
  return upstream;
}

/** Refuses unless a pull request could be opened for `base`. Gives the commit that it would start from. */
export async function requirePullRequests(context: Context, base: string) {
  const { repository, session } = context;
  const { remote, github, head } = await upstreamOf(context, base);
  await github.find(PROBE_BRANCH).catch((error) => {
    throw error instanceof Refusal ? new Refusal('missing-creds', error.message, error.hints) : error;
  });
  const noAccess = (words: string) =>
    new Refusal('missing-creds', `git has no access to ${remote.name}: ${oneLine(words, 500)}`, ['gh auth setup-git']);
  const commit = await head().catch((error) => {
    throw error instanceof Refusal && error.code === 'remote-unreachable' ? noAccess(error.message) : error;
  });
  const refused = await pushRef(remote, commit, `refs/heads/${PROBE_BRANCH}`, '--dry-run');
  if (refused) throw noAccess(refused);

  const local = await resolveCommit(repository, `refs/heads/${base}`);
  const ahead = local ? Number(await git(repository, ['rev-list', '--count', `${commit}..${local}`])) : 0;
  if (ahead > 0)
    session.say(
      `Work starts from ${remote.name}/${base}, so workers will not see, and no pull request will hold, your ${count(ahead, 'unpushed commit')}.`,
    );
  return commit;
}
