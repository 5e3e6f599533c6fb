import { deliveryHeld } from '../../domain/delivery/events.ts';
import type { Unit } from '../../domain/work/model.ts';
import { isOn } from '../../host/git/objects.ts';
import type { PullRequest } from '../../host/github.ts';
import { ownStreamName } from '../../ledger/own-stream.ts';
import type { Context } from '../../project/context.ts';
import { CUT_SHORT, deliveredDrafts } from '../delivery/landed.ts';
import { type Lane, provenIn } from '../merging/lane.ts';
import { announce } from './announce.ts';
import { placeAfterMerge } from './merged.ts';
import type { Upstream } from './upstream.ts';

async function afterClose(context: Context, upstream: Upstream, request: PullRequest, units: Unit[]) {
  const { url, state } = request;
  // The base is read after the pull request, so that it is never the older of the two.
  upstream.lookAgain();
  for (const unit of units) {
    const { id, landing } = unit;
    if (!landing) continue;
    const place = state === 'MERGED' && (await placeAfterMerge(upstream, request, id, landing));
    const why =
      state === 'CLOSED'
        ? `${url} was closed without being merged.`
        : `${url} was merged, but that did not bring this unit's code to ${upstream.base}.`;
    // Commits that reached the branch only after its merge were refused by nobody.
    const withdrawn = state === 'CLOSED' || !!landing.pullRequest;
    await context.record(place ? deliveredDrafts(unit, place, context) : [deliveryHeld(id, { why, withdrawn })]);
    context.session.say(`${id}  ${place ? `done: ${url} was merged` : why}`);
  }
}

/** Takes up this clone's deliveries from wherever they stopped: before the push, or before the pull request. */
async function finishOpening(context: Context, upstream: Upstream, branch: string, units: Unit[], known?: PullRequest) {
  const own = ownStreamName(context.ledger.dir);
  const unfinished = units.filter(({ landing }) => !landing?.pullRequest && landing?.stream === own);
  if (unfinished.length === 0) return;
  const tip = await upstream.tipOf(branch);
  const lost: Unit[] = [];
  for (const unit of unfinished)
    if (!tip || !(await isOn(context.repository, unit.landing?.commit ?? '', tip))) lost.push(unit);
  await context.record(lost.map(({ id }) => deliveryHeld(id, { why: CUT_SHORT })));
  if (lost.length < unfinished.length)
    await announce(context, upstream, { branch, units: units.filter((unit) => !lost.includes(unit)), known });
}

/** Makes the ledger and GitHub agree about a lane's pull request. Call inside the lane's lock. */
export async function followPullRequests(context: Context, lane: Lane, upstream: Upstream) {
  const proven = provenIn(lane, await context.read());
  for (const branch of new Set(proven.flatMap(({ landing }) => landing?.branch ?? []))) {
    const units = proven.filter(({ landing }) => landing?.branch === branch);
    const request = await upstream.github.find(branch);
    if (request && request.state !== 'OPEN') await afterClose(context, upstream, request, units);
    else await finishOpening(context, upstream, branch, units, request);
  }
}
