import { expect, test } from 'vitest';
import { commandsOn } from '../../../../test/support/command-bench.ts';
import { cloneOf, ledgerBench } from '../../../../test/support/ledger-bench.ts';

async function setUp() {
  const bench = await ledgerBench();
  const muster = commandsOn(bench);
  const runbook = await muster.id('runbook', 'add', 'Release', '--stage', 'Build', '--stage', 'Publish');
  const units = [await muster.id('work', 'add', 'v1'), await muster.id('work', 'add', 'v2')];
  for (const unit of units) await muster.data('runbook', 'start', runbook, '--for', unit);
  return { bench, runbook, units, ...muster };
}

test('each unit has its own place in a shared runbook', async () => {
  const { runbook, units, data, text, refused } = await setUp();
  await data('runbook', 'advance', units[0], '--note', 'Tarball made');
  expect(await text('work', 'show', units[0])).toContain('stage 2 of 2: Publish');
  expect(await text('work', 'show', units[1])).toContain('stage 1 of 2: Build');
  expect((await data('work', 'show', units[0])).progress).toBe('no criteria');
  expect(await refused('runbook', 'start', runbook, '--for', units[0])).toBe('walking');
  expect(await refused('runbook', 'advance', units[0], '--stage', '1')).toBe('wrong-stage');

  expect((await data('runbook', 'advance', units[0])).progress).toBe('all stages passed');
  expect(await refused('runbook', 'advance', units[0])).toBe('wrong-stage');
  expect((await data('runbook', 'show', runbook)).units.total).toBe(2);
  const [hit] = (await data('search', 'tarball')).items;
  expect((await data('show', hit.id)).id).toBe(units[0]);
});

test('two clones that pass the same stage pass one', async () => {
  const { bench, units, data } = await setUp();
  const clone = cloneOf(bench);
  await commandsOn(clone).data('runbook', 'advance', units[0]);
  await data('runbook', 'advance', units[0]);
  bench.pull(clone);
  expect((await data('work', 'show', units[0])).runbook.stage).toBe('Publish');
});
