import { expect, test } from 'vitest';
import { commandsOn } from '../../../test/support/command-bench.ts';
import { type Bench, ledgerBench } from '../../../test/support/ledger-bench.ts';
import { addUnit, claimUnit, deliverUnit, proveUnit } from '../../../test/support/ledger-units.ts';
import { scratchRepository } from '../../../test/support/scratch.ts';
import { gateRan } from '../proof/events.ts';
import { attemptEnded, attemptStarted, unitSpent } from '../running/events.ts';
import { unitBlocked } from '../work/events.ts';
import { termsOf } from '../work/terms.ts';

const work = { parent: 'a'.repeat(40), commit: 'b'.repeat(40) };

const spent = (id: string, usd: number, unpriced = 0) =>
  unitSpent(id, { role: 'worker', agent: 'any', from: 0, spend: { usd, tokens: 1, ms: 1, calls: 1, unpriced } });

async function refusedAttempt(bench: Bench, id: string, claim: string, agent: string, ending = 'finished') {
  const terms = termsOf(await bench.get(id));
  const findings = [{ step: 'after', code: 'check-failed', remedy: 'repair', message: 'No.', advice: 'Mend it.' }];
  const rest = { receipts: [], reviewed: [], exemptions: [], sweeping: false, notes: [] };
  await bench.machine([
    attemptStarted(id, { claim, agent, parent: work.parent }),
    attemptEnded(id, { claim, ending, work }),
    gateRan(id, { claim, ...work, terms, config: terms, findings, ...rest }),
  ]);
}

test("each figure is its own agent's, with its sample size, and an unknown is never shown as zero", async () => {
  const bench = await ledgerBench(scratchRepository().root);
  const muster = commandsOn(bench);
  expect(await muster.data('stats')).toMatchObject({ items: [], total: 0 });
  const [clean, repaired, handedOn, stuck] = await Promise.all([1, 2, 3, 4].map(() => addUnit(bench)));

  await proveUnit(bench, clean, { agent: 'small' });
  await bench.machine(spent(clean, 1));
  await muster.data('ask', 'Which colour?', '--for', clean);

  const claim = await claimUnit(bench, repaired);
  await refusedAttempt(bench, repaired, claim, 'small');
  await proveUnit(bench, repaired, { claim, agent: 'small' });
  await bench.machine(spent(repaired, 2));

  // One that ran out of time never said "done".
  const next = await claimUnit(bench, handedOn);
  await refusedAttempt(bench, handedOn, next, 'small', 'timeout');
  await bench.machine(spent(handedOn, 3));
  await proveUnit(bench, handedOn, { claim: next, agent: 'strong' });
  await bench.machine(spent(handedOn, 0, 1));

  await refusedAttempt(bench, stuck, await claimUnit(bench, stuck), 'small');
  await bench.machine(unitBlocked(stuck, { on: 'decision', why: 'Which size?' }));
  for (const id of [clean, repaired, handedOn]) await deliverUnit(bench, id);

  expect((await muster.data('stats')).items).toMatchObject([
    {
      agent: 'small',
      falseClaims: { value: 0.5, count: 2, of: 4 },
      firstAttempt: { value: 0.25, count: 1, of: 4 },
      usdPerDelivered: { value: 3, of: 2 },
      questionsPerDelivered: { value: 1, count: 2, of: 2 },
    },
    {
      agent: 'strong',
      falseClaims: { value: 0, of: 1 },
      firstAttempt: { value: null, of: 0 },
      usdPerDelivered: { value: null, of: 1, unpriced: 1 },
      questionsPerDelivered: { value: 0, of: 1 },
    },
  ]);
  expect(await muster.text('stats')).toMatch(
    /50% \(2 of 4 claims\).*\$3\.00.*strong.*unknown \(1 of 1 call gave no price/s,
  );
});
