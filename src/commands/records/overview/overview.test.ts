import { expect, test } from 'vitest';
import { commandsOn } from '../../../../test/support/command-bench.ts';
import { type Bench, cloneOf, ledgerBench } from '../../../../test/support/ledger-bench.ts';
import { GUIDELINE_EVENTS } from '../../../domain/records/guidelines/events.ts';
import { runEnded } from '../../../domain/running/events.ts';
import { unitClaimed } from '../../../domain/work/claim-events.ts';
import { unitAdded, unitReported } from '../../../domain/work/events.ts';
import { randomId } from '../../../kernel/ids.ts';
import { estimateTokens } from '../../../kernel/tokens.ts';
import { arrive } from '../../../site/presence.ts';

const crowd = (bench: Bench, text: string) =>
  bench.as(text.slice(0, 50).toWellFormed())(
    Array.from({ length: 60 }, () => {
      const started = randomId('w');
      return [
        unitAdded(randomId('w'), { outcome: text, criteria: [{ id: 'k-1', text, commands: [], owner: 'person' }] }),
        unitAdded(started, { outcome: text, criteria: [] }),
        unitClaimed(started, { claim: 'c-1' }),
        unitReported(started, { text }),
        GUIDELINE_EVENTS.decision.added(randomId('d'), { text, why: text }),
        GUIDELINE_EVENTS.convention.added(randomId('c'), { text }),
      ];
    }).flat(),
  );

test.each([
  ['English', 'Make the importer keep going after a bad row '.repeat(20)],
  ['Japanese', '請求書の合計を税込みで表示する'.repeat(60)],
  ['emoji and controls', '🧪\x1b[31m\n'.repeat(100)],
  ['one long word', '9f8e7d6c'.repeat(400)],
])('a crowded context in %s keeps its budget, and every section its share', async (_, words) => {
  const bench = await ledgerBench();
  await crowd(bench, words);
  const { text, data } = commandsOn(bench);
  for (const budget of [50, 150, 300, 1000, 3000]) {
    const printed = await text('context', '--budget', String(budget));
    expect(estimateTokens(printed)).toBeLessThanOrEqual(budget);
    expect(printed.length).toBeLessThanOrEqual(budget * 4);
  }
  const { sections, waiting } = await data('context');
  expect(sections.map(({ name, total, more }: any) => [name, total, more])).toEqual([
    ['waiting', 60, 'muster inbox'],
    ['inProgress', 60, 'muster status'],
    ['ready', 60, 'muster work list --ready'],
    ['decisions', 60, 'muster decision list'],
    ['conventions', 60, 'muster convention list'],
  ]);
  for (const { items } of sections) expect(items.length).toBeGreaterThanOrEqual(2);
  expect([waiting, (await data('status')).waiting]).toEqual([60, 60]);
});

test('the share that other sections leave flows to the one that needs it', async () => {
  const bench = await ledgerBench();
  await bench.agent(
    Array.from({ length: 300 }, (_, n) => unitAdded(randomId('w'), { outcome: `Task ${n}`, criteria: [] })),
  );
  const { text, data } = commandsOn(bench);
  await data('convention', 'add', 'Small commits');
  const printed = await text('context');
  expect(estimateTokens(printed)).toBeGreaterThan(2500);
  expect(printed).toMatch(/\d+ more: muster work list --ready\n\n## Conventions\n.*Small commits\n$/);
});

test('status tells a live run from a dead one, and gives the next step for a stopped unit', async () => {
  const bench = await ledgerBench();
  const { id, text } = commandsOn(bench);
  const unit = await id('work', 'add', 'Ship', '--criteria', 'Works', '--check', 'c1 false');
  const run = arrive(bench.dir);
  await bench.machine(unitClaimed(unit, { claim: 'c-1', run: run.id, until: Date.now() + 600_000 }));
  expect(await text('status')).toMatch(/Running\n.*with Muster\)\n$/);
  run.release();
  expect(await text('status')).toContain('Its run has died');

  await bench.machine(
    runEnded(unit, {
      claim: 'c-1',
      terminal: 'FailedBudget',
      reason: 'attempts-exhausted',
      message: 'c1 still fails.',
    }),
  );
  expect(await text('status')).toMatch(
    new RegExp(`Stopped\n.*\n +c1 still fails.\n +Next: muster resume ${unit} --attempts 2`),
  );
});

test("a clash shows in status and on its unit's page", async () => {
  const bench = await ledgerBench();
  const { id, data, text } = commandsOn(bench);
  const unit = await id('work', 'add', 'Ship');
  const clone = cloneOf(bench);
  await clone.as('bob')(unitClaimed(unit, { claim: 'c-2' }));
  await bench.as('ada')(unitClaimed(unit, { claim: 'c-1' }));
  bench.pull(clone);
  expect((await data('work', 'show', unit)).clashes.total).toBe(1);
  for (const command of [['status'], ['work', 'show', unit]])
    expect(await text(...command)).toMatch(/Clashes.*\n.*clash: lost to e-/);
});
