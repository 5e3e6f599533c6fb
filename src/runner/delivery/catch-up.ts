import { Refusal } from '../../kernel/refusal.ts';
import type { Context } from '../../project/context.ts';
import { goesByPullRequest, headOfBase, type Lane, type Place } from '../merging/lane.ts';
import { followPullRequests } from '../pull-request/follow.ts';
import { upstreamOf } from '../pull-request/upstream.ts';
import { recordWhatLanded } from './landed.ts';

/** Records what has become of a lane's proven units outside Muster. Call inside the lane's lock. */
export async function catchUp(place: Place, lane: Lane) {
  const { context } = place;
  if (!goesByPullRequest(place, lane, await context.read()))
    return recordWhatLanded(context, lane, await headOfBase(place, lane.base));
  const upstream = await upstreamOf(context, lane.base);
  upstream.lookAgain();
  await recordWhatLanded(context, lane, await upstream.head());
  await followPullRequests(context, lane, upstream);
}

/** For steps that the command can do without: a refusal is told, and the next command tries again. */
export const orSay = ({ session }: Context, step: Promise<unknown>) =>
  step.catch((error) => {
    if (!(error instanceof Refusal) || error.code === 'cannot-write') throw error;
    session.say([error.message, ...error.hints.slice(0, 1)].join(' Try: '));
  });
