import { expect, test } from 'vitest';
import { cloneOf, ledgerBench } from '../../test/support/ledger-bench.ts';
import { addUnit, deliverUnit } from '../../test/support/ledger-units.ts';
import { unitBlocked } from '../domain/work/events.ts';
import { statusOf } from '../domain/work/model.ts';

test('a block that arrives late is a clash, and the delivery stands', async () => {
  const here = await ledgerBench();
  const id = await addUnit(here);
  const there = cloneOf(here);
  await there.agent(unitBlocked(id, { on: 'external' }));
  const delivery = await deliverUnit(here, id);
  here.pull(there);
  expect(statusOf(await here.get(id))).toBe('done');
  expect((await here.entry(delivery.id))?.standing).toMatch(/prevailed|counted/);
  expect((await here.byHand(unitBlocked(id, { on: 'external' })))?.standing).toBe('refused');
});
