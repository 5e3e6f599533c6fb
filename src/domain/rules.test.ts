import { expect, test } from 'vitest';
import { ledgerBench, refusalOf } from '../../test/support/ledger-bench.ts';
import { addUnit, proveUnit } from '../../test/support/ledger-units.ts';
import { mergeFailed } from './proof/events.ts';

test("a receipt's signature that happens to be shaped like an API key is no credential", async () => {
  const bench = await ledgerBench();
  const id = await addUnit(bench);
  await proveUnit(bench, id);
  const gate = (await bench.read()).history(id).find(({ event }) => event.type === 'gate.ran') as any;
  const { commit, receipts } = gate.event.data;
  const keyShaped = `sk-${'aB3'.repeat(27)}xQ`;
  const withReceipt = (changes: object) =>
    bench.machine(mergeFailed(id, { commit, findings: [], receipts: [{ ...receipts[0], ...changes }] }));

  expect((await refusalOf(withReceipt({ command: keyShaped }))).code).toBe('credential');
  expect((await withReceipt({ signature: keyShaped })).type).toBe('merge.failed');
});
