import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { objectId } from '../domain/fields.ts';
import { commitTree, readBlob } from '../host/git/objects.ts';
import { fetchRef, pushRef, type Remote, TRANSFER } from '../host/git/remotes.ts';
import { git, tryGit } from '../host/git/run.ts';
import { withLock } from '../host/lock.ts';
import { Refusal } from '../kernel/refusal.ts';
import { shellWord } from '../kernel/text.ts';

const REFS = 'refs/muster/fleet';
/** Kept, so that the next fetch brings only what is new. */
const LAST_FETCHED = 'refs/muster/fleet-fetched';
const PAUSES_MS = [200, 2000];
const DELETED_AT_ONCE = 200;

const pushFailed = ({ name }: Remote, why: string) =>
  new Refusal('push-failed', `A fleet's code travels under ${REFS} on ${name}, which did not take it: ${why}`, [
    `git push --dry-run ${shellWord(name)} HEAD:${REFS}/probe`,
  ]);

export async function requirePush(remote: Remote, commit: string) {
  const failure = await pushRef(remote, commit, `${REFS}/probe`, '--dry-run');
  if (failure) throw pushFailed(remote, failure);
}

/** The commits of one run, each under a ref in its `folder` on the remote. */
export function openCargo(remote: Remote, folder: string) {
  const { repository } = remote;
  const there = new Map<string, Promise<void>>();
  const refOf = (commit: string) => `${REFS}/${folder}/${commit}`;

  // Two machines can make the same commit, and then one push loses the race for its ref.
  async function push(commit: string) {
    let failure = await pushRef(remote, commit, refOf(commit));
    for (const pause of PAUSES_MS)
      if (failure) failure = await sleep(pause).then(() => pushRef(remote, commit, refOf(commit)));
    if (!failure) return;
    there.delete(commit);
    throw pushFailed(remote, failure);
  }

  async function send(commit: string) {
    if (!there.has(commit)) there.set(commit, push(commit));
    await there.get(commit);
  }

  // A fetch that is under way, or was cut short, leaves a commit without its files.
  const isWhole = async (commit: string) =>
    (await tryGit(repository, ['rev-list', '--objects', '--quiet', commit, '--not', '--all'])).exitCode === 0;

  async function receive(given: string) {
    const commit = v.parse(objectId, given);
    if (there.has(commit)) return;
    const fetched =
      (await isWhole(commit)) ||
      (await withLock(join(repository.gitDir, 'muster/locks/fleet-fetch'), () =>
        fetchRef(remote, refOf(commit), LAST_FETCHED),
      ));
    if (!fetched)
      throw new Refusal(
        'remote-unreachable',
        `${remote.name} lacks ${refOf(commit)}. Is it the same remote on every machine?`,
        ['git remote -v'],
      );
    there.set(commit, Promise.resolve());
  }

  return {
    folder,
    send,
    receive,
    async sendText(text: string) {
      const blob = (await git(repository, ['hash-object', '-w', '--stdin'], { input: text })).trim();
      const tree = (await git(repository, ['mktree'], { input: `100644 blob ${blob}\tletter\n` })).trim();
      const commit = await commitTree(repository, { tree, message: 'A sealed letter' });
      await send(commit);
      return commit;
    },
    receiveText: (commit: string) => receive(commit).then(() => readBlob(repository, commit, 'letter')),
  };
}

export type Cargo = ReturnType<typeof openCargo>;

/** Deletes the refs of a clone's runs that are over. Returns false if some are left. */
export async function sweep({ repository, name }: Remote, clone: string, isOver: (run: string) => boolean) {
  const listed = await tryGit(repository, ['ls-remote', '--refs', '--', name, `${REFS}/${clone}/*`], TRANSFER);
  const refs = (listed.stdout.match(/(?<=\t)refs\/.*/g) ?? []).filter(
    (ref) => ref.startsWith(`${REFS}/${clone}/`) && isOver(ref.split('/')[4] ?? ''),
  );
  for (let at = 0; at < refs.length; at += DELETED_AT_ONCE) {
    const args = ['push', '--quiet', '--no-verify', '--delete', '--', name, ...refs.slice(at, at + DELETED_AT_ONCE)];
    if ((await tryGit(repository, args, TRANSFER)).exitCode !== 0) return false;
  }
  return listed.exitCode === 0;
}
