import { expect, test } from 'vitest';
import { type Bench, cloneOf, ledgerBench, refusalOf, undoOf } from '../../../test/support/ledger-bench.ts';
import { NO_SPEND } from '../../kernel/spend.ts';
import { unitClaimed } from '../work/claim-events.ts';
import { unitAdded, unitRetired } from '../work/events.ts';
import { briefAudited, briefPlanned, briefScored, briefSpent, scoreForced } from './plan-events.ts';
import { heldToUnits, sumOf } from './score.ts';
import { briefAdded, briefIdeated, briefRevised, flagAnswered } from './text-events.ts';
import { approvalNotes, briefingOfBrief } from './views.ts';

const ID = 'b-1';
const range = (length: number) => Array.from({ length }, (_, index) => index + 1);
const cited = { answer: 'Through the router', paths: ['src/router.js'] };

async function withBrief(flags = 0) {
  const bench = await ledgerBench();
  await bench.agent(briefAdded(ID, { title: 'Words', text: 'Add words.' }));
  const flag = (n: number) => ({
    id: `f${n}`,
    kind: 'gap' as const,
    text: 'Open',
    question: 'Which?',
    suggestion: 'A',
  });
  await bench.machine(briefIdeated(ID, { version: 1, flags: range(flags).map(flag) }));
  return bench;
}

async function plan(bench: Bench, { size = 4, prefix = 'w-', unit = (_: number) => ({}), ...fields }: any = {}) {
  const units = range(size).map((n) => `${prefix}${n}`);
  await bench.machine([
    ...units.map((id, n) => unitAdded(id, { outcome: id, key: id, brief: ID, criteria: [], ...unit(n) })),
    briefPlanned(ID, {
      ...{ number: 1, basis: (await bench.get(ID)).basis, commit: 'a'.repeat(40), units },
      requirements: units.map((id, n) => ({ id: `r${n + 1}`, quote: `words ${n + 1}`, units: [id] })),
      ...{ nonGoals: [], assumptions: [], skippedLayers: [], integrations: [], ...fields },
    }),
  ]);
  return bench;
}

async function scoreOf(bench: Bench, { ratings = [], layers = [], ...rest }: any = {}) {
  const [brief, state] = [await bench.get(ID), await bench.read()];
  const given = brief.plan.requirements.map(({ id }, n) => ({ requirement: id, rating: ratings[n] ?? 'full' }));
  const judgement = heldToUnits(
    brief.plan,
    { ratings: given, overlooked: [], entryPoints: [], unquoted: [], ...rest },
    state,
  );
  const sum = sumOf(brief, brief.plan, judgement, layers, state);
  return { plan: 1, terms: '0'.repeat(64), threshold: 90, layers, ...judgement, ...sum };
}

async function scored(bench: Bench, given?: object) {
  await bench.machine(briefScored(ID, await scoreOf(bench, given)));
  return (await bench.get(ID)).score;
}

test('counts a partial requirement as half, and halts on any that is missing', async () => {
  const bench = await plan(await withBrief(), { size: 20 });
  expect(await scored(bench, { ratings: Array(4).fill('partial') })).toMatchObject({ value: 90, passed: true });
  expect(await scored(bench, { ratings: Array(5).fill('partial') })).toMatchObject({ value: 87.5, passed: false });
  expect(await scored(bench, { ratings: ['missing'] })).toMatchObject({ value: 95, passed: false });
  const overlooked = [{ quote: 'words', units: [], rating: 'full' }];
  expect(await scored(bench, { overlooked })).toMatchObject({ value: 95.2, passed: false });
});

test('takes 5 for each ignored flag, at most 20', async () => {
  const bench = await withBrief(3);
  await bench.agent(flagAnswered(ID, { version: 1, flag: 'f1', text: 'B' }));
  await plan(bench, { assumptions: [{ flag: 'f2', text: 'A' }] });
  expect(await scored(bench)).toMatchObject({ value: 95, deductions: [{ cases: ['f3'] }] });
  expect((await scored(await plan(await withBrief(5)))).value).toBe(80);
});

test('takes 10 for each layer neither served nor skipped, at most 30', async () => {
  const bench = await plan(await withBrief(), {
    unit: () => ({ layer: 'a' }),
    skippedLayers: [{ layer: 'b', why: 'No' }],
  });
  expect((await scored(bench, { layers: [...'abc'] })).value).toBe(90);
  expect((await scored(bench, { layers: [...'abcdef'] })).value).toBe(70);
});

test('takes 5 for each missing integration answer, at most 25, and 3 for an unacknowledged partial one, at most 15', async () => {
  const vague = { answer: 'Somehow', paths: [] };
  const integrations = [
    { unit: 'w-1', adds: 'route', reached: cited, data: vague },
    {
      unit: 'w-2',
      adds: 'page',
      reached: { ...vague, unsure: 'No menu yet' },
      data: cited,
      services: { answer: 'None.', paths: [] },
    },
  ];
  const bench = await plan(await withBrief(), { integrations });
  expect((await scored(bench)).value).toBe(92);
  expect((await scored(bench, { entryPoints: ['w-3', 'w-4'] })).value).toBe(72);
  const allVague = ['w-1', 'w-2'].map((unit) => ({ unit, adds: 'page', reached: vague, data: vague, services: vague }));
  expect((await scored(await plan(await withBrief(), { integrations: allVague }))).value).toBe(85);
});

test('takes 5 for each dangling dependency, at most 20', async () => {
  for (const [size, value] of [
    [2, 90],
    [5, 80],
  ]) {
    const bench = await withBrief();
    await bench.agent([unitAdded('w-gone', { outcome: 'Gone', criteria: [] }), unitRetired('w-gone', { why: 'No' })]);
    expect((await scored(await plan(bench, { size, unit: () => ({ after: ['w-gone'] }) }))).value).toBe(value);
  }
});

test('replay counts no score that does not add up, and none without a signature', async () => {
  const bench = await plan(await withBrief());
  const honest = await scoreOf(bench, { ratings: ['missing'] });
  const key = bench.key('machine');
  for (const forged of [{ value: 100 }, { value: 100, ratings: honest.ratings.slice(1) }])
    expect((await bench.byHand(briefScored(ID, { ...honest, ...forged }), { key }))?.objection?.code).toBe(
      'wrong-score',
    );
  expect((await bench.byHand(briefScored(ID, honest)))?.standing).toBe('refused');
  expect((await bench.byHand(briefScored(ID, honest), { key }))?.standing).toBe('counted');
});

test('a unit can be claimed only while its plan is current, passed or forced, and audited', async () => {
  const bench = await plan(await withBrief());
  const claim = (id: string) => bench.agent(unitClaimed(id, { claim: 'c-1' }));
  expect((await refusalOf(claim('w-1'))).code).toBe('plan-unscored');
  const { event } = await scored(bench, { ratings: ['missing'] });
  expect((await refusalOf(claim('w-1'))).code).toBe('plan-halted');
  expect((await refusalOf(bench.agent(scoreForced(ID, { score: event })))).exit).toBe(3);
  await bench.owner(scoreForced(ID, { score: event }));
  expect((await refusalOf(claim('w-1'))).code).toBe('plan-unaudited');
  await bench.machine(briefAudited(ID, { plan: 1, byAgent: false, notes: [] }));
  await claim('w-1');
  await bench.agent(briefRevised(ID, { version: 2, title: 'More', text: 'Add more.' }));
  expect((await refusalOf(claim('w-2'))).code).toBe('plan-outdated');
});

test('of two plans made offline, the units of only one can run', async () => {
  const here = await withBrief();
  const there = cloneOf(here);
  await plan(here, { size: 1, prefix: 'w-a' });
  await plan(there, { size: 1, prefix: 'w-b' });
  here.pull(there);
  const [winner] = (await here.get(ID)).plan.units;
  const loser = winner === 'w-a1' ? 'w-b1' : 'w-a1';
  expect(['not-in-plan', 'not-found']).toContain(
    (await refusalOf(here.agent(unitClaimed(loser, { claim: 'c-1' })))).code,
  );
});

test('spend cannot be undone', async () => {
  const bench = await withBrief();
  const spent = await bench.machine(briefSpent(ID, { role: 'planner', agent: 'x', spend: { ...NO_SPEND, usd: 1 } }));
  expect((await refusalOf(bench.owner(undoOf(spent)))).code).toBe('permanent');
});

test('a worker is told only its own requirements, and the owner of one that lost its unit', async () => {
  const bench = await plan(await withBrief(), { size: 2 });
  await scored(bench);
  await bench.agent(unitRetired('w-2', { why: 'No' }));
  const state = await bench.read();
  expect(briefingOfBrief(state, await bench.get('w-1')).match(/words \d/g)).toEqual(['words 1']);
  expect(approvalNotes(state, ID)).toEqual(['No unit serves "words 2" any more.']);
});
