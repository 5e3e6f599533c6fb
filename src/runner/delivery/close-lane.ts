import { uncovered } from '../../domain/work/coverage.ts';
import { criterionCovered } from '../../domain/work/criteria-events.ts';
import type { Unit } from '../../domain/work/model.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { count } from '../../kernel/text.ts';
import { confirm } from '../../project/session.ts';
import { goesByPullRequest, headOfLane, inLane, type Lane, membersOf, provenIn } from '../merging/lane.ts';
import { settle } from '../merging/settle.ts';
import type { Works } from '../works.ts';
import { approvalsOf, describeDelivery } from './approval.ts';
import { catchUp } from './catch-up.ts';
import { deliver, deliverable, isCleared } from './deliver.ts';

/** A last look at the integrated result. What it returns is shown with the approval. */
export type BeforeDelivery = (lane: Lane & { from: string; tip: string; units: Unit[] }) => Promise<string[]>;

/** Proves the lane on its base as that now stands, with the commands of every member. */
const proveLane = (works: Works, lane: Lane) =>
  inLane(works, lane, async () => {
    await catchUp(works, lane);
    const head = await headOfLane(works, lane);
    const state = await works.context.read();
    const members = membersOf(provenIn(lane, state), state);
    return settle(works, head, members, members);
  });

const forPerson = (unit: Unit) => uncovered(unit).filter(({ owner }) => owner);

/** One question covers the lane: its patches, and whatever in it only a person can judge. */
async function askOwner(works: Works, lane: Lane, remarks: string[]) {
  const { context, repository, ids, signal } = works;
  const { prompter, say } = context.session;
  const state = await context.read();
  const confirmed = (unit: Unit) => uncovered(unit).length === forPerson(unit).length;
  const units = deliverable(lane, state, (unit) => ids.includes(unit.id), confirmed).filter(
    (unit) => !isCleared(unit, state, works) || forPerson(unit).length > 0,
  );
  if (!prompter || units.length === 0) return;
  const shown = await describeDelivery(units, state, repository);
  say(
    [
      '',
      shown,
      ...remarks.filter((remark) => !shown.includes(remark)),
      `To read the change: muster proof ${lane.brief ?? units[0]?.id} --diff`,
    ].join('\n'),
  );
  const judging = units.some((unit) => forPerson(unit).length > 0)
    ? 'Confirm the criteria that are for a person, and deliver'
    : 'Deliver';
  const how = goesByPullRequest(works, lane, await context.read()) ? ' by pull request' : '';
  if (!(await confirm(prompter, `${judging} ${count(units.length, 'unit')} to ${lane.base}${how}?`, signal))) return;
  const confirmations = units.flatMap((unit) =>
    forPerson(unit).map(({ id }) => criterionCovered(unit.id, { criterion: id, why: 'Confirmed with the delivery.' })),
  );
  await context.write([...confirmations, ...approvalsOf(units)]).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    say(`${error.message} Nothing was approved.`);
  });
}

/** Takes a built lane as far as the owner allows. Returns false if it sent a unit back instead. */
export async function closeLane(works: Works, lane: Lane, beforeDelivery?: BeforeDelivery) {
  const { base: from, tip, steps, left } = await proveLane(works, lane);
  if (left.some((out) => !('absent' in out) && works.ids.includes(out.unit.id))) return false;
  if (steps.length === 0) return true;
  const remarks = (await beforeDelivery?.({ ...lane, from, tip, units: steps.map(({ unit }) => unit) })) ?? [];
  await askOwner(works, lane, remarks);
  if (!works.signal.aborted) await deliver(works, lane, works.ids);
  return true;
}
