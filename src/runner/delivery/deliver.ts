import { deliveryHeld, landingBegan } from '../../domain/delivery/events.ts';
import { mayDeliver } from '../../domain/delivery/permission.ts';
import { find } from '../../domain/kind.ts';
import { uncovered } from '../../domain/work/coverage.ts';
import { waitsFor } from '../../domain/work/dependencies.ts';
import { UNIT, type Unit } from '../../domain/work/model.ts';
import { type MoveResult, moveBranch } from '../../host/git/land.ts';
import { setRef } from '../../host/git/objects.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Reader } from '../../ledger/reader.ts';
import { receiptsFor, signReceipts } from '../gate-terms.ts';
import {
  goesByPullRequest,
  headOfLane,
  inLane,
  integrationRef,
  isPushedWith,
  type Lane,
  membersOf,
  provenIn,
  pushedBranchOf,
} from '../merging/lane.ts';
import { type Settled, settle } from '../merging/settle.ts';
import { followPullRequests } from '../pull-request/follow.ts';
import { newBranch, pushBranch } from '../pull-request/push.ts';
import { upstreamOf } from '../pull-request/upstream.ts';
import { noticeReverts } from '../reverts.ts';
import { offerWidenings } from '../trust.ts';
import type { Works } from '../works.ts';
import { catchUp, orSay } from './catch-up.ts';
import { commitsFor } from './commits.ts';
import { deliveredDrafts } from './landed.ts';

const MOST_RACES = 5;

/** Those of a lane's proven units, in order, that are `wanted`, fully covered, and stand only on others of them. */
export function deliverable(
  lane: Lane,
  state: Reader,
  wanted: (unit: Unit) => boolean,
  isCovered = (unit: Unit) => uncovered(unit).length === 0,
) {
  const chosen = new Map<string, Unit>();
  for (const unit of provenIn(lane, state))
    if (
      !unit.landing &&
      wanted(unit) &&
      isCovered(unit) &&
      waitsFor(unit, state).every((other) => chosen.has(other.id) || isPushedWith(unit, other))
    )
      chosen.set(unit.id, unit);
  return [...chosen.values()];
}

/** A yes that was not for this very patch holds only under the config that it was given for. */
export const isCleared = (unit: Unit, state: Reader, { standards }: Works) =>
  mayDeliver(unit, state) && (unit.approval?.commit === unit.proof?.commit || unit.proof?.config === standards);

function obstacleIn(move: Exclude<MoveResult, { moved: true }>, base: string) {
  if (move.why === 'branch-moved') return `${base} kept moving while it was being delivered.`;
  if (move.why === 'busy')
    return `The checkout of ${base} is busy: a merge, a rebase or another git command is under way there. Finish that first.`;
  return `Your uncommitted edits to ${move.paths.slice(0, 10).join(', ')} are in its way. They are untouched; commit or move them first.`;
}

const hold = ({ context }: Works, units: Pick<Unit, 'id'>[], why: string) =>
  context.record((state) =>
    units.filter(({ id }) => find(state, UNIT, id).provenOrder).map(({ id }) => deliveryHeld(id, { why })),
  );

async function openPullRequest(works: Works, lane: Lane, branch: string, tip: string, units: Unit[]) {
  const { context } = works;
  const upstream = await upstreamOf(context, lane.base);
  const obstacle = await pushBranch(upstream, branch, tip);
  if (obstacle) await hold(works, units, obstacle.why);
  // Once the commits are out the landing stands, so that a second try finds this branch instead of making another.
  else await orSay(context, followPullRequests(context, lane, upstream));
  return !!obstacle?.moved;
}

/** Returns whether the base had moved, so that it must be proved again. */
async function land(works: Works, lane: Lane, { base: head, steps, verdict }: Settled) {
  const { context, repository, progress } = works;
  const { base } = lane;
  const commits = await commitsFor(works, head, steps);
  const last = commits.at(-1);
  if (!last) return false;
  const place = { base, tip: last.commit, tree: last.tree };
  const units = commits.map(({ unit }) => unit);
  const before = await context.read();
  const branch = goesByPullRequest(works, lane, before)
    ? (pushedBranchOf(lane, before) ?? newBranch(lane.brief ?? last.unit.id))
    : undefined;
  await context.record((state) =>
    commits.map(({ unit: { id }, proof, parent, commit }) => {
      if (find(state, UNIT, id).proof?.commit !== proof.commit)
        throw new Refusal('changed', `${id} changed while it was being delivered.`, ['muster run']);
      return landingBegan(id, {
        ...place,
        parent,
        commit,
        branch,
        receipts: signReceipts(receiptsFor(id, verdict.receipts), context, state),
      });
    }),
  );
  if (branch) return openPullRequest(works, lane, branch, last.commit, units);
  const move = await moveBranch(repository, { branch: base, from: head, to: last.commit });
  if (!move.moved) {
    await hold(works, units, obstacleIn(move, base));
    return move.why === 'branch-moved';
  }
  await context.record((state) =>
    commits.flatMap(({ unit, parent, commit }) =>
      deliveredDrafts(find(state, UNIT, unit.id), { ...place, parent, commit }, context),
    ),
  );
  for (const { unit, commit } of commits) progress.tell(unit, `delivered to ${base} as ${commit.slice(0, 7)}`);
  return false;
}

/** Delivers what of `ids` is cleared. The base moves once, and only to a tree that has passed with every check. */
export const deliver = (works: Works, lane: Lane, ids: string[]) =>
  inLane(works, lane, async () => {
    const { context } = works;
    for (let race = 0, again = true; again && race < MOST_RACES; race++) {
      await catchUp(works, lane);
      const head = await headOfLane(works, lane);
      await noticeReverts(context);
      const state = await context.read();
      const units = deliverable(lane, state, (unit) => ids.includes(unit.id) && isCleared(unit, state, works));
      const members = membersOf(units, state);
      const settled = await settle(works, head, members, members);
      const absent = settled.left.filter((out) => 'absent' in out).map(({ unit }) => unit);
      if (absent.length > 0)
        await hold(
          works,
          absent,
          'It was approved in a clone that lacks its commit. Sync both clones; "muster run" then delivers it in the one that built it.',
        );
      again = await land(works, lane, settled).catch(async (error) => {
        if (!(error instanceof Refusal) || error.code === 'cannot-write') throw error;
        await hold(
          works,
          settled.steps.map(({ unit }) => unit),
          [error.message, ...error.hints].join('\n'),
        );
        return false;
      });
    }
    await offerWidenings(context, ids);
    if (provenIn(lane, await context.read()).length === 0) await setRef(works.repository, integrationRef(lane), null);
  });
