import { unitProven } from '../../domain/proof/events.ts';
import type { Unit } from '../../domain/work/model.ts';
import { setRef } from '../../host/git/objects.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { receiptsFor, signReceipts } from '../gate-terms.ts';
import type { Works } from '../works.ts';
import { headOfLane, inLane, integrationRef, type Lane, membersOf, provenIn } from './lane.ts';
import { settle } from './settle.ts';

/**
 * Merges a batch of units that have passed the gate into their lane, with one run of the suite for all. The commands
 * of earlier members are left for the `last` batch, so a batch costs the same however long the lane is.
 */
export const mergeBatch = (works: Works, lane: Lane, ids: string[], last = false) =>
  inLane(works, lane, async () => {
    const { context, progress } = works;
    const base = await headOfLane(works, lane);
    const state = await context.read();
    const waiting = ids
      .flatMap((id) => state.get<Unit>(id) ?? [])
      .filter(({ claim, provenOrder }) => claim && !provenOrder);
    const batch = membersOf(waiting, state);
    for (const { unit } of batch) progress.doing(unit.id, 'in the merge queue');
    const members = [...membersOf(provenIn(lane, state), state), ...batch];
    const { steps, tip, verdict, left } = await settle(works, base, members, last ? members : batch);
    const absent = left.find((out) => 'absent' in out && ids.includes(out.unit.id));
    if (absent)
      throw new Refusal('commit-missing', `The work on ${absent.unit.id} is not in this clone.`, ['git fetch --all']);

    const joined = steps.filter(({ unit }) => ids.includes(unit.id) && !unit.provenOrder);
    const { events } = await context.record((now) =>
      joined.flatMap(({ unit: { id, claim }, proof: { commit } }) => {
        const unit = now.get<Unit>(id);
        if (!claim || unit?.claim?.id !== claim.id || unit.block || unit.proof?.commit !== commit) return [];
        return unitProven(id, {
          claim: claim.id,
          commit,
          receipts: signReceipts(receiptsFor(id, verdict.receipts), context, now),
        });
      }),
    );
    await setRef(works.repository, integrationRef(lane), steps.length > 0 ? tip : null);
    for (const { unit } of joined)
      if (events.some(({ subject }) => subject === unit.id)) progress.tell(unit, 'proven on the merged tree');
  });
