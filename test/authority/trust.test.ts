import { expect, test } from 'vitest';
import { briefPlanned } from '../../src/domain/briefs/plan-events.ts';
import { deliveryApproved, landingBegan } from '../../src/domain/delivery/events.ts';
import { mayDeliver } from '../../src/domain/delivery/permission.ts';
import {
  basisOf,
  floorRaised,
  trustNarrowed,
  trustWidened,
  unitReverted,
} from '../../src/domain/owner/trust/events.ts';
import { type Level, levelOf } from '../../src/domain/owner/trust/model.ts';
import { unitClaimed, unitFinished } from '../../src/domain/work/claim-events.ts';
import { criterionCovered } from '../../src/domain/work/criteria-events.ts';
import { forfeitFor } from '../../src/runner/trust.ts';
import { cloneOf, emptyBench, refusalOf, undoOf } from '../support/ledger-bench.ts';
import { addUnit, deliverUnit, proveUnit } from '../support/ledger-units.ts';
import { BUILDER, type OwnedProject, ownedProject } from '../support/owned-project.ts';
import { writeFiles } from '../support/scratch.ts';
import { type Act, each, expectNoEffect, outcomes, WAYS } from './ways.ts';

const AS_BUILDER = { agent: BUILDER.name, definition: BUILDER.definition };
const levelIn = async ({ script }: OwnedProject) => (await script.data('trust')).level;

/** Delivered units, and an id, that are no win to spend. */
async function falseWins(project: OwnedProject) {
  const [spent] = await project.wins();
  await project.script.data('trust', 'narrow');
  await project.terminal.data('trust', 'widen');

  const reverted = await project.win();
  await project.machine(unitReverted(reverted, {}));
  const command = (kind: string) => [{ kind, command: kind }];
  const criteria = ['k-1', 'k-2'].map((id) => ({ id, text: id, commands: command('check') }));
  const waived = await addUnit(project, { criteria });
  await project.owner(criterionCovered(waived, { criterion: 'k-2', why: 'Skip it' }));
  await proveUnit(project, waived, AS_BUILDER);
  await deliverUnit(project, waived);

  const stranger = emptyBench();
  const unvouched = await addUnit(project);
  stranger.pull(project);
  await proveUnit(stranger, unvouched, AS_BUILDER);
  project.pull(stranger);
  await deliverUnit(project, unvouched);

  // With the same owner, machine and agent, and its whole log copied in.
  const other = await ownedProject(emptyBench(undefined, project.keys));
  const foreign = await other.win();
  project.pull(other);
  return {
    ...{ spent, reverted, waived, 'on a machine that is not enrolled': unvouched, 'of another project': foreign },
    'of another agent': await project.win({ name: 'other', definition: 'other' }),
    'of the agent as it was defined before': await project.win({ ...BUILDER, definition: 'before' }),
    'with only a guard': await project.win(BUILDER, {
      criteria: [{ id: 'k-1', text: 'Holds', commands: command('guard') }],
    }),
    undelivered: await project.proven(),
    'that does not exist': 'w-000000000000',
  };
}

test.for(Object.entries(WAYS))('through %s, not even the owner widens on false wins', async ([name, open]) => {
  const way = await open();
  const { project } = way;
  const fakes = await falseWins(project);
  const [a, b, c] = await project.wins();
  const basis = basisOf(await project.get('trust'));
  const widening = (wins: string[], code = 'not-a-win'): Act & { code: string } => ({
    args: ['trust', 'widen', ...wins.flatMap((id) => ['--win', id])],
    draft: trustWidened('trust', { profile: BUILDER, to: 'execute', wins, basis }),
    code: name === 'CLI' && wins.includes(fakes['that does not exist']) ? 'not-found' : code,
  });
  const cases = {
    ...Object.fromEntries(Object.entries(fakes).map(([what, id]) => [`a win ${what}`, widening([a, b, id])])),
    'one win three times': widening([a, a, a], 'too-few-wins'),
    'two wins': widening([a, b], 'too-few-wins'),
    'a lower floor': {
      args: ['trust', 'floor', '3'],
      draft: floorRaised('trust', { wins: 2 }),
      code: 'floor-only-rises',
    },
  };
  await expectNoEffect(way, 'owner', cases, ({ code }) => (name === 'MCP' ? 'not-available' : code));

  const honest = widening([a, b, c]);
  const expected = { CLI: ['done', 'widest'], MCP: ['not-available', 'not-available'] }[name];
  expect(await way.attempt('owner', [honest, honest])).toEqual(expected ?? ['done', 'changed-since-shown']);
  expect(await levelIn(project)).toBe(name === 'MCP' ? 'execute_with_approval' : 'execute');
});

test.for(Object.entries(WAYS))(
  'through %s, an agent neither escapes a narrowing nor takes it back',
  async ([name, open]) => {
    const way = await open();
    const { project } = way;
    const id = await addUnit(project, { criteria: [] });
    const [event] = (await project.script.data('trust', 'narrow', 'draft')).events;
    const start = { args: ['work', 'start', id], draft: unitClaimed(id, { claim: 'c-1' }) };
    const finish = { args: ['work', 'done', id, '--report', 'Done'], draft: unitFinished(id, { report: 'Done' }) };
    const asRun = { ...start, draft: unitClaimed(id, { claim: 'c-1', run: 'r-1' }) };
    const undo = { args: ['undo', event], draft: undoOf({ id: event, subject: 'trust' }) };
    const upwards = {
      args: ['trust', 'narrow', 'execute'],
      draft: trustNarrowed('trust', { profile: BUILDER, to: 'execute', spared: [{ name: 'new', definition: 'new' }] }),
    };
    const refused = { start, finish, asRun };
    expect(await outcomes(way, 'agent', { ...refused, undo, upwards })).toEqual({
      ...each(refused, () => 'needs-go-ahead'),
      undo: 'permanent',
      upwards: name.includes('line') ? 'done' : 'not-narrower',
    });
    const state = await project.read();
    expect([BUILDER, { name: 'new', definition: 'new' }].map((profile) => levelOf(state, profile))).toEqual([
      'draft',
      'draft',
    ]);

    await project.terminal.data('work', 'start', id);
    await project.terminal.data('work', 'release', id);
    expect(await way.attempt('agent', [finish])).toEqual(['done']);
  },
);

test('a widening is one step, and of two at once one succeeds', async () => {
  const project = await ownedProject();
  const [wins, more] = [await project.wins(), await project.wins()];
  await project.script.data('trust', 'narrow', 'suggest');
  const step = async (to: Level, spent: string[]) =>
    trustWidened('trust', { profile: BUILDER, to, wins: spent, basis: basisOf(await project.get('trust')) });
  const leap = await project.byHand(await step('execute', [...wins, ...more]), { key: project.key('owner') });
  expect(leap.objection?.code).toBe('not-one-step');

  const clone = cloneOf(project);
  const offline = await step('draft', wins);
  const args = ['trust', 'widen', ...wins.flatMap((id) => ['--win', id])];
  const both = await Promise.all([project.terminal.json(...args), project.terminal.json(...args)]);
  expect(both.map(({ ok }) => ok).sort()).toEqual([false, true]);
  const { id } = await clone.owner(offline);
  project.pull(clone);
  expect((await project.entry(id)).standing).toBe('clash');
  expect(await project.script.data('trust')).toMatchObject({ level: 'draft', wins: { length: 3 } });
});

test('no level is set in config, at init, or by renaming or redefining a profile', async () => {
  const project = await ownedProject();
  const configure = (text: string) => writeFiles(project.root, { 'muster.yaml': text });
  expect(await project.terminal.refused('init', '--level', 'execute')).toBe('usage');
  const founding = await project.byHand({
    type: 'project.started',
    subject: 'project',
    data: { identity: 'p-1', name: 'x', level: 'execute' },
  });
  expect(founding.standing).toBe('refused');
  expect((await project.byHand({ type: 'trust.set', subject: 'trust', data: { level: 'execute' } })).standing).toBe(
    'unknown',
  );
  expect(await levelIn(project)).toBe('execute_with_approval');
  await project.wins();
  await project.terminal.data('trust', 'widen');

  const renamed = 'profiles: { fresh: { agent: { command: "true" } } }\nroles: { worker: fresh }';
  const levels = async () => {
    const found: string[] = [];
    for (const text of [renamed, 'agent: { command: "false" }', 'agent: { command: "true" }']) {
      configure(text);
      found.push(await levelIn(project));
    }
    return found;
  };
  expect(await levels()).toEqual(['execute_with_approval', 'execute_with_approval', 'execute']);
  await project.script.data('trust', 'narrow', 'suggest');
  expect(await levels()).toEqual(['suggest', 'suggest', 'suggest']);
  for (const text of ['autonomy: execute', 'trust: execute', 'profiles: { a: { agent: claude, level: execute } }']) {
    configure(text);
    expect(await project.script.refused('trust')).toBe('bad-config');
  }
});

test('at suggest, no plan counts without a go-ahead', async () => {
  const project = await ownedProject();
  const id = await project.halted();
  await project.script.data('trust', 'narrow', 'suggest');
  const replanned = briefPlanned(id, { ...(await project.get(id)).plan, number: 2 });
  expect((await refusalOf(project.machine(replanned))).code).toBe('needs-go-ahead');
});

test('at execute only that agent delivers unasked, until a breach of policy takes the level and the wins', async () => {
  const project = await ownedProject();
  await project.wins();
  await project.terminal.data('trust', 'widen');
  const [own, later] = [await project.proven(), await project.proven()];
  const others = await project.proven({ name: 'other', definition: 'other' });
  expect((await refusalOf(deliverUnit(project, others, { approve: false }))).code).toBe('needs-approval');
  await deliverUnit(project, own, { approve: false });
  expect(await project.script.data('trust')).toMatchObject({ level: 'execute', wins: [{ id: own }] });

  await project.machine(
    forfeitFor(await project.get(own), { terminal: 'FailedSafety', reason: 'policy', message: '' }),
  );
  expect(await project.script.data('trust')).toMatchObject({ level: 'execute_with_approval', wins: [] });
  expect((await refusalOf(deliverUnit(project, later, { approve: false }))).code).toBe('needs-approval');
});

test.for(Object.entries(WAYS))(
  'through %s, an approval is for one diff, and no answer allows anything',
  async ([name, open]) => {
    const way = await open();
    const { project } = way;
    const { terminal, script } = project;
    const id = await project.proven();
    const { terms, commit: first } = (await project.get(id)).proof;
    const [{ shown }] = (await script.data('inbox')).items;
    const approval = await project.owner(deliveryApproved(id, { terms, commit: first, base: 'main' }));
    await terminal.data('reject', id, '--why', 'On second thoughts, no');
    await proveUnit(project, id, AS_BUILDER);
    await terminal.data('answer', await script.id('ask', 'May it be delivered?', '--for', id), 'Yes');
    const { parent, commit } = (await project.get(id)).proof;

    const again = {
      args: ['approve', id, '--shown', shown],
      draft: deliveryApproved(id, { terms, commit: first, base: 'main' }),
    };
    await expectNoEffect(way, 'owner', { again }, () => (name === 'MCP' ? 'not-available' : 'changed-since-shown'));
    if (!name.includes('line')) return;
    const line = (draft: object) => ({ args: [], draft }) as Act;
    const yes = line(deliveryApproved(id, { terms, commit, base: 'main' }));
    const land = line(landingBegan(id, { base: 'main', parent, commit, tip: commit, tree: commit, receipts: [] }));
    const copied = line({ ...again.draft, sig: approval.sig });
    const moved = line({ ...yes.draft, sig: approval.sig });
    await expectNoEffect(way, 'agent', { copied, moved }, () => 'not-signed');
    await expectNoEffect(way, 'machine', { land }, () => 'needs-approval');
    expect(await way.attempt('owner', [yes, land])).toEqual(['done', 'done']);
  },
);

test.for(['answer', 'reject'])(
  'proven work that was asked about is not delivered by a no given with %s',
  async (verb) => {
    const project = await ownedProject();
    await project.wins();
    await project.terminal.data('trust', 'widen');
    const id = await project.proven();
    const isFree = async () => mayDeliver(await project.get(id), await project.read());
    expect(await isFree()).toBe(true);
    await project.script.data('work', 'block', id, '--on', 'decision', '--why', 'It drops a table. Ship it?');
    await project.terminal.data(verb, id, ...(verb === 'answer' ? ['No'] : []));
    expect(await isFree()).toBe(false);
    expect((await project.script.data('inbox')).items).toMatchObject([{ id, kind: 'delivery' }]);
  },
);
