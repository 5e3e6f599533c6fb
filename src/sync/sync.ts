import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { resolveCommit, setRef } from '../host/git/objects.ts';
import { withLock } from '../host/lock.ts';
import { Refusal } from '../kernel/refusal.ts';
import { shellWord } from '../kernel/text.ts';
import { logDir } from '../ledger/files.ts';
import { readPins } from '../ledger/pins.ts';
import type { Context } from '../project/context.ts';
import { readCopy } from './branch.ts';
import { writeChecked } from './checked.ts';
import { requireFirstPins } from './founding.ts';
import { commitSurplus } from './outgoing.ts';
import { forgetUnsentHeads, noteUnsentHeads } from './past-heads.ts';
import {
  ACCEPTED,
  BRANCH,
  fetchBranch,
  probeBranch,
  pushBranch,
  type Remote,
  trackedTip,
  usualRemote,
} from './remote.ts';
import { blameRewrite } from './rewritten.ts';
import { takeIn } from './take-in.ts';

// Each lost race means that another clone's push went through, so this is about how many can sync at one moment.
const MOST_TRIES = 50;

export const withSyncLock = <Result>({ location }: Context, work: () => Promise<Result>) =>
  withLock(join(location.stateDir, 'sync.lock'), work);

export const acceptedCopy = async ({ repository }: Pick<Remote, 'repository'>) =>
  readCopy(repository, await resolveCommit(repository, ACCEPTED));

async function receive(context: Context, remote: Remote, tip: string | undefined, adopt: boolean) {
  const { stateDir } = context.location;
  const copy = await readCopy(remote.repository, tip);
  if (copy.passedOver.length > 0 && copy.streams.size === 0)
    throw new Refusal(
      'not-a-ledger',
      `The branch ${BRANCH} on ${remote.name} holds something other than a ledger. Rename it there.`,
      [`git ls-remote ${shellWord(remote.name)} ${BRANCH}`],
    );
  if (copy.streams.size === 0 && !existsSync(logDir(stateDir)))
    throw new Refusal('no-ledger', `Neither this clone nor ${remote.name} has a ledger yet.`, [
      'muster init && muster sync',
    ]);
  if (!adopt) await requireFirstPins(remote, copy, readPins(stateDir), () => acceptedCopy(remote));

  mkdirSync(logDir(stateDir), { recursive: true });
  const { clashes, differing, adopted, received } = await context.ledger.exclusively((state) => ({
    clashes: state.clashes(),
    ...takeIn(remote, copy, state, adopt),
  }));
  if (differing.length > 0) throw await blameRewrite(remote, copy, await acceptedCopy(remote), differing);
  return { copy, received, clashes, adopted };
}

/** Both ways. `adopt` takes the branch's project and first owner whatever that voids. */
export const syncLedger = (context: Context, remote: Remote, { adopt = false } = {}) =>
  withSyncLock(context, async () => {
    const { repository } = remote;
    const rounds: Awaited<ReturnType<typeof receive>>[] = [];
    const outcome = (sent: number) => ({
      sent,
      received: rounds.reduce((sum, { received }) => sum + received, 0),
      adopted: rounds.flatMap(({ adopted }) => adopted),
      earlierClashes: new Set(rounds[0]?.clashes),
      passedOver: rounds.at(-1)?.copy.passedOver ?? [],
    });

    for (let tip = await fetchBranch(remote); ; ) {
      const round = await receive(context, remote, tip, adopt);
      rounds.push(round);
      const outgoing = await context.ledger.exclusively((state) => {
        const made = commitSurplus(repository, round.copy, state);
        if (made && round.received > 0) noteUnsentHeads(state);
        return made;
      });
      const failure = outgoing && (await pushBranch(remote, outgoing.commit));
      // A branch that was set back is no better a copy than the one accepted before.
      const accepted = failure ? round.received > 0 && tip : (outgoing?.commit ?? tip);
      if (accepted) await setRef(repository, ACCEPTED, accepted);
      if (!outgoing) return outcome(0);
      if (!failure) {
        writeChecked(context.ledger.dir, outgoing.checked);
        forgetUnsentHeads(context.ledger.dir);
        return outcome(outgoing.sent);
      }

      await sleep(Math.random() * 50 * Math.min(rounds.length, 10));
      const before = tip;
      tip = await fetchBranch(remote);
      const lostRace = tip !== before || (rounds.length < 5 && /cannot lock ref|failed to update ref/.test(failure));
      if (!lostRace || rounds.length === MOST_TRIES)
        throw new Refusal(
          'push-failed',
          `This clone has all that ${remote.name} has, but its own events were not taken: ${failure}`,
          [context.commandLine()],
        );
    }
  });

/** Takes the ledger as one commit of its branch holds it, and sends nothing. */
export async function takeLedgerAt(context: Context, remote: Remote, commit: string) {
  await receive(context, remote, commit, false);
  await setRef(remote.repository, ACCEPTED, commit);
}

/** Takes the remote's ledger if it has one, and sends nothing. Offline, what `git clone` brought will do. */
export async function joinRemoteLedger(context: Context) {
  const remote = await usualRemote(context.repository);
  const branch = remote ? await probeBranch(remote) : 'absent';
  if (!remote || branch === 'absent') return 'none';
  return withSyncLock(context, async () => {
    const tip = branch === 'there' ? await fetchBranch(remote) : await trackedTip(remote);
    if (!tip) return 'unreachable';
    await takeLedgerAt(context, remote, tip);
    return 'joined';
  });
}
