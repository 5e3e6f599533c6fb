import { expect, test } from 'vitest';
import { type Bench, cloneOf, ledgerBench, refusalOf, undoOf } from '../../test/support/ledger-bench.ts';
import { addUnit, claimUnit, deliverUnit, proveUnit } from '../../test/support/ledger-units.ts';
import { unitClaimed, unitFinished } from '../domain/work/claim-events.ts';
import { criterionAdded } from '../domain/work/criteria-events.ts';
import { unitBlocked, unitRetired } from '../domain/work/events.ts';
import { statusOf } from '../domain/work/model.ts';

/** Writes in `there` with a clock before all that `here` does next. */
const backdated = async (there: Bench, draft: any, fields = {}) =>
  (await there.byHand(draft, { stream: 'late', ...fields })).id;
const creation = async (bench: Bench, id: string) => ({ id: (await bench.get(id)).added.event, subject: id });

test.each<[string, (there: Bench, id: string) => Promise<string>]>([
  ['block', (there, id) => backdated(there, unitBlocked(id, { on: 'external' }))],
  ['retirement', (there, id) => backdated(there, unitRetired(id, { why: 'Not wanted' }))],
  ['claim', (there, id) => backdated(there, unitClaimed(id, { claim: 'c-other' }))],
  ['criterion', (there, id) => backdated(there, criterionAdded(id, { id: 'k-2', text: 'More', commands: [] }))],
  ['undo of the unit', async (there, id) => backdated(there, undoOf(await creation(there, id)))],
  ['later format', (there, id) => backdated(there, { type: 'gate.tightened', subject: id, data: {} }, { needs: 2 })],
])('a late %s never voids a delivery, and is shown as a clash', async (_, write) => {
  const here = await ledgerBench();
  const id = await addUnit(here);
  const there = cloneOf(here);
  const late = await write(there, id);
  const delivery = await deliverUnit(here, id);
  here.pull(there);
  expect(statusOf(await here.get(id))).toBe('done');
  expect(await here.entry(delivery.id)).toMatchObject({ standing: 'prevailed', objection: { against: [late] } });
});

test('a delivery outlives the late undo of a unit that it came after', async () => {
  const here = await ledgerBench();
  const first = await addUnit(here);
  const there = cloneOf(here);
  await backdated(there, undoOf(await creation(there, first)));
  const second = await addUnit(here, { after: [first] });
  await here.agent(unitRetired(first, { why: 'Not needed' }));
  await deliverUnit(here, second);
  here.pull(there);
  expect(statusOf(await here.get(second))).toBe('done');
});

test('the loser of two offline claims can neither finish nor prove', async () => {
  const here = await ledgerBench();
  const [research, checked] = [await addUnit(here, { criteria: [] }), await addUnit(here)];
  const there = cloneOf(here);
  for (const id of [research, checked]) await backdated(there, unitClaimed(id, { claim: 'c-first' }));
  await here.agent(unitClaimed(research, { claim: 'c-second' }));
  const claim = await claimUnit(here, checked);
  here.pull(there);
  expect((await refusalOf(here.agent(unitFinished(research, { report: 'Done' })))).code).toBe('claimed');
  expect((await refusalOf(proveUnit(here, checked, { claim }))).code).toBe('claim-lost');
  expect((await here.read()).clashes()).toHaveLength(2);
});
