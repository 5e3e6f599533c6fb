import { deliveryHeld, unitDelivered } from '../../domain/delivery/events.ts';
import { uncovered } from '../../domain/work/coverage.ts';
import type { Landing, Unit } from '../../domain/work/model.ts';
import { isOn, treeOf } from '../../host/git/objects.ts';
import type { Repository } from '../../host/git/types.ts';
import type { Draft } from '../../ledger/event.ts';
import { ownStreamName } from '../../ledger/own-stream.ts';
import type { Context } from '../../project/context.ts';
import { revealHoldouts } from '../../project/holdouts.ts';
import { type Lane, provenIn } from '../merging/lane.ts';

export const CUT_SHORT = 'The run that was delivering it was cut short.';

type Arrival = Pick<Landing, 'base' | 'parent' | 'commit' | 'tree' | 'pullRequest'> & { byHand?: boolean };

export function deliveredDrafts(
  unit: Unit,
  { base, parent, commit, tree, pullRequest, byHand }: Arrival,
  { ledger }: Context,
): Draft[] {
  if (!unit.proof) return [];
  const { criteria, reviewed, terms, config } = unit.proof;
  const proof = { criteria, reviewed, terms, config };
  return [
    unitDelivered(unit.id, { base, parent, commit, tree, pullRequest, byHand, proof }),
    ...revealHoldouts(ledger.dir, unit),
  ];
}

/** How a proven unit's code has come to be on the base already, if it has. */
async function arrivalOf(unit: Unit, base: string, head: string, repository: Repository): Promise<Arrival | undefined> {
  const landing = unit.landing ?? unit.droppedLanding;
  if (landing && (await isOn(repository, landing.commit, head))) return landing;
  // Work by a run lies on commits of Muster's own, which nobody merges by hand.
  const { proof, agent } = unit;
  if (!proof || agent || unit.landing || uncovered(unit).length > 0 || !(await isOn(repository, proof.commit, head)))
    return undefined;
  return {
    base,
    parent: unit.startedFrom ?? proof.parent,
    commit: proof.commit,
    tree: await treeOf(repository, head),
    byHand: true,
  };
}

/**
 * Makes the ledger agree with git about a lane: after a kill between moving the branch and recording it, or when someone
 * has merged proven work themselves. Call inside the lane's lock, with the `head` of its base.
 */
export async function recordWhatLanded(context: Context, lane: Lane, head: string) {
  for (const unit of provenIn(lane, await context.read())) {
    const arrival = await arrivalOf(unit, lane.base, head, context.repository);
    const cutShort = unit.landing && !unit.landing.branch && unit.landing.stream === ownStreamName(context.ledger.dir);
    if (arrival) await context.record(deliveredDrafts(unit, arrival, context));
    else if (cutShort) await context.record([deliveryHeld(unit.id, { why: CUT_SHORT })]);
  }
}
