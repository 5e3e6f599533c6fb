import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import {
  type Bench,
  cloneOf,
  contentsOf,
  ledgerBench,
  refusalOf,
  replayOf,
  undoOf,
} from '../../test/support/ledger-bench.ts';
import { addUnit, deliverUnit, proveUnit } from '../../test/support/ledger-units.ts';
import { eventLine, eventView } from '../commands/project/event-view.ts';
import { deliveryApproved } from '../domain/delivery/events.ts';
import { machineEnrolled } from '../domain/project/events.ts';
import { claimReleased, unitClaimed, unitFinished } from '../domain/work/claim-events.ts';
import { criterionAdded, criterionCovered } from '../domain/work/criteria-events.ts';
import { unitAdded, unitBlocked, unitLinked, unitReported, unitRetired, unitUnblocked } from '../domain/work/events.ts';
import { statusOf, UNITS } from '../domain/work/model.ts';
import { termsOf } from '../domain/work/terms.ts';
import { randomId } from '../kernel/ids.ts';
import { Refusal } from '../kernel/refusal.ts';
import { counts } from './event.ts';
import { streamFile } from './files.ts';
import { headOf } from './head.ts';

afterEach(() => vi.useRealTimers());

const pick = <Item>(items: Item[], n: number) => items[n % items.length];
const finish = (id: string) => unitFinished(id, { report: 'Found out' });

type Act = (clone: Bench, id: string, other: string, n: number) => Promise<unknown>;
const ACTS: Act[] = [
  (clone, id) => addUnit(clone, { after: [id] }),
  (clone, _, __, n) => addUnit(clone, { criteria: [], outcome: `Research ${n}` }),
  (clone, id) => clone.agent(unitClaimed(id, { claim: randomId('c') })),
  async (clone, id) =>
    clone.agent(claimReleased(id, { claim: (await clone.get(id)).claim?.id ?? 'c-0', why: 'Enough' })),
  (clone, id, _, n) => clone.agent(unitBlocked(id, { on: 'decision', why: `Question ${n}` })),
  (clone, id) => clone.agent(unitUnblocked(id, {})),
  (clone, id) => clone.agent(unitRetired(id, { why: 'Not wanted' })),
  (clone, id, other) => clone.agent(unitLinked(id, { after: [other] })),
  (clone, id, _, n) => clone.agent(criterionAdded(id, { id: `k-${n % 3}`, text: `Holds ${n}`, commands: [] })),
  (clone, id, _, n) => clone.owner(criterionCovered(id, { criterion: `k-${n % 3}`, why: 'Looked' })),
  (clone, id) => clone.agent(finish(id)),
  (clone, id) => proveUnit(clone, id),
  (clone, id) => deliverUnit(clone, id),
  (clone, id) => deliverUnit(clone, id),
  ...Array<Act>(4).fill(async (clone, _, __, n) => {
    const { id, event } = pick((await clone.read()).latest({ limit: 6 }), n);
    return clone.owner(undoOf({ id, subject: event.subject }));
  }),
];

test('three clones that write, undo and sync in any order reach one state, which is that of a full replay', async () => {
  const some = fc.noBias(fc.nat(9999));
  const step = fc.record({ who: some, act: some, unit: some, n: some, skew: some });
  const property = fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 40 }), async (steps) => {
    vi.useFakeTimers({ toFake: ['Date'], now: 2e12 });
    const first = await ledgerBench();
    await addUnit(first);
    await addUnit(first, { criteria: [] });
    const clones = [first, cloneOf(first), cloneOf(first)];
    const finished = new Set<string>();
    for (const [at, { who, act, unit, n, skew }] of steps.entries()) {
      vi.setSystemTime(2e12 + at * 20 + (skew % 200));
      const clone = pick(clones, who);
      if (skew % 4 === 0) clone.pull(pick(clones, n));
      const ids = (await clone.read()).tagged(UNITS.all).map(({ id }) => id);
      if (ids.length === 0) continue;
      await pick(ACTS, act)(clone, pick(ids, unit), pick(ids, n), n).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
      });
      if ((await clone.get(pick(ids, unit)))?.done?.commit) finished.add(pick(ids, unit));
    }
    for (const clone of clones) for (const other of clones) clone.pull(other);
    const replayed = replayOf(first);
    for (const clone of clones) expect(contentsOf(await clone.read())).toEqual(replayed);
    const state = await first.read();
    expect(state.withStanding('refused').items, 'every line was right when written').toEqual([]);
    for (const id of finished) expect(statusOf(state.get(id)), 'a delivery stands').toBe('done');
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 11),
    numRuns: Number(process.env.RUNS ?? 15),
    endOnFailure: true,
  });
});

test('replay never throws on any line, and takes in later lines as a full replay would', async () => {
  const bench = await ledgerBench();
  const id = await addUnit(bench);
  await deliverUnit(bench, await addUnit(bench));
  const real = (await bench.read()).latest({ limit: 20 }).map(({ event }) => event);
  const odd = fc.constantFrom(
    '__proto__',
    'constructor',
    'toString',
    'undo',
    'project',
    'project-2',
    id,
    'w-new',
    ' ',
    'a\nb',
  );
  const value = fc.oneof(odd, fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('a\0b', 2 ** 53, -1, [], [{}]));
  const line = fc.record({
    like: fc.constantFrom(...real),
    type: fc.option(odd, { freq: 2 }),
    subject: odd,
    changes: fc.dictionary(
      fc.oneof(odd, fc.constantFrom('event', 'key', 'outcome', 'criteria', 'after', 'claim')),
      value,
      { maxKeys: 2 },
    ),
    envelope: fc.record(
      {
        stream: fc.constantFrom('s-one', 'constructor'),
        clock: fc.constantFrom(0, Date.UTC(10_000, 0), Date.UTC(10_000, 0) + 3, 2 ** 53 - 1, 2 ** 53, 1e300),
        needs: fc.nat(2),
        rest: fc.nat(1),
        seen: fc.dictionary(odd, fc.nat()),
        at: odd,
      },
      { requiredKeys: [] },
    ),
    raw: fc.oneof(fc.uint8Array(), fc.json()),
  });
  const nested = (depth: number) => `{"data":${'['.repeat(depth)}${']'.repeat(depth)}}\n`;
  appendFileSync(streamFile(bench.dir, 's-raw'), `${nested(100_000)}null\n"\\ud800"\n${'x'.repeat(5 * 2 ** 20)}\n`);
  for (const [n, { like, type, subject, changes, envelope, raw }] of fc
    .sample(line, { seed: 7, numRuns: 150 })
    .entries()) {
    appendFileSync(streamFile(bench.dir, 's-noise'), Buffer.concat([Buffer.from(raw), Buffer.from(n % 2 ? '\n' : '')]));
    const draft = { type: type ?? like.type, subject, data: { ...like.data, ...changes } };
    await bench.byHand(draft, { stream: `s-${n % 40}`, ...(n % 2 && envelope), key: bench.key('machine') });
  }
  await bench.byHand(unitAdded('w-nul', { outcome: 'a\0b', key: 'a\0b', criteria: [] }));
  await addUnit(bench);
  const state = await bench.read();
  expect(contentsOf(state)).toEqual(replayOf(bench));
  for (const entry of state.latest({ limit: 200 })) expect(eventLine(eventView(entry, state))).not.toContain('\n');
});

test('an event that was too far ahead counts once the order reaches it', async () => {
  const bench = await ledgerBench();
  const id = await addUnit(bench);
  const end = Date.UTC(10_000, 0);
  await bench.byHand(unitReported(id, { text: 'At the end of time' }), { clock: end });
  expect(await bench.byHand(unitReported(id, { text: 'Beyond it' }), { clock: end + 2 })).toBeUndefined();
  await addUnit(bench);
  expect((await bench.get(id)).report.text).toBe('Beyond it');
  expect(contentsOf(await bench.read())).toEqual(replayOf(bench));
});

test('a hand-written line that a command would have refused changes nothing', async () => {
  const bench = await ledgerBench();
  const [open, proven, done] = [await addUnit(bench), await addUnit(bench), await addUnit(bench)];
  await proveUnit(bench, proven);
  const delivery = await deliverUnit(bench, done);
  const waiver = await bench.owner(criterionCovered(await addUnit(bench), { criterion: 'k-1', why: 'Fine' }));
  const unit = await bench.get(proven);
  const drafts = [
    finish(open),
    criterionCovered(open, { criterion: 'k-1', why: 'Trust me' }),
    deliveryApproved(proven, { terms: termsOf(unit), base: 'main', commit: unit.proof.commit }),
    machineEnrolled('project', { key: 'k'.repeat(43), name: 'mine' }),
    unitLinked(open, { after: [open] }),
    unitAdded(open, { outcome: 'Again', criteria: [] }),
    unitRetired(done, { why: 'Gone' }),
    unitReported(open, { text: `Use ghp_${'a1'.repeat(18)}` }),
    { ...delivery, subject: open },
    undoOf(delivery),
    undoOf(waiver),
    { type: 'undo', subject: waiver.subject, data: { event: [waiver.id] } },
    { type: 'project.started', subject: 'project-2', data: { identity: 'p-2', name: 'second' } },
  ].map(({ type, subject, data }) => ({ type, subject, data }));
  const before = contentsOf(await bench.read());
  const head = headOf(await bench.read());
  for (const draft of drafts) await refusalOf(bench.agent(draft));
  expect(headOf(await bench.read())).toBe(head);

  const forged = { key: bench.key('owner').id, value: waiver.sig.value };
  for (const draft of drafts)
    for (const fields of [
      {},
      { by: 'person', sig: forged },
      { key: bench.key('machine'), by: 'muster' },
      { v: 2 },
    ] as const)
      expect(counts(await bench.byHand(draft, fields)), JSON.stringify([draft, fields])).toBe(false);
  expect({ ...contentsOf(await bench.read()), events: before.events }).toEqual(before);
});

test('an event that needs a later format stops completion, and does nothing else', async () => {
  const bench = await ledgerBench();
  const [research, checked, done] = [
    await addUnit(bench, { criteria: [] }),
    await addUnit(bench),
    await addUnit(bench),
  ];
  await proveUnit(bench, checked);
  for (const id of [research, checked]) {
    const tightening = await bench.byHand(unitReported(id, { text: 'Stricter' }), { needs: 2 });
    await refusalOf(bench.owner(undoOf({ id: tightening.id, subject: id })));
  }
  expect((await refusalOf(bench.agent(finish(research)))).code).toBe('needs-newer-muster');
  expect((await refusalOf(deliverUnit(bench, checked))).code).toBe('needs-newer-muster');
  await bench.byHand(undoOf(await deliverUnit(bench, done)), { needs: 2 });
  expect(statusOf(await bench.get(done))).toBe('done');
});
