import { expect, test } from 'vitest';
import { scoreForced } from '../../src/domain/briefs/plan-events.ts';
import { deliveryApproved, deliveryRejected } from '../../src/domain/delivery/events.ts';
import { digestOfLesson, lessonKept } from '../../src/domain/owner/lessons/events.ts';
import { outcomeSet } from '../../src/domain/owner/outcome/events.ts';
import { questionAnswered } from '../../src/domain/owner/questions/events.ts';
import { floorRaised, trustNarrowed, trustWidened } from '../../src/domain/owner/trust/events.ts';
import { machineEnrolled, machineRemoved, ownerEnrolled } from '../../src/domain/project/events.ts';
import { artifactAdded, artifactPruned } from '../../src/domain/records/artifacts/events.ts';
import { GUIDELINE_EVENTS } from '../../src/domain/records/guidelines/events.ts';
import { runEnded, unitResumed, unitStopped } from '../../src/domain/running/events.ts';
import { criterionCovered, pathsAllowed } from '../../src/domain/work/criteria-events.ts';
import { undoOf } from '../support/ledger-bench.ts';
import { addUnit, claimUnit } from '../support/ledger-units.ts';
import { BUILDER, type OwnedProject } from '../support/owned-project.ts';
import { type Act, type Caller, each, expectNoEffect, outcomes, WAYS } from './ways.ts';

/** Nothing is wrong with any of these but who does it. */
async function ownerActs(project: OwnedProject) {
  const { script, terminal, get } = project;
  const wins = await project.wins();
  const [toApprove, toReject] = [await project.proven(), await project.proven()];
  const { terms, commit } = (await get(toApprove)).proof;
  const [checked, begun, unsafe] = [await addUnit(project), await addUnit(project), await addUnit(project)];
  await claimUnit(project, begun);
  await project.machine(runEnded(unsafe, { terminal: 'FailedSafety', reason: 'policy', message: 'It pushed.' }));
  const personal = await addUnit(project, {
    criteria: [{ id: 'k-1', text: 'Looks good', commands: [], owner: 'person' }],
  });
  const [brief, lesson] = [await project.halted(), await project.sent('Ship weekly')];
  const question = await script.id('ask', 'Which currency?');
  const proposed = await script.id('decision', 'add', 'Use euros', '--why', 'Most pay in them');
  const rule = await terminal.id('convention', 'add', 'Tabs');
  const set = await terminal.data('convention', 'add', 'Short lines');
  await project.agent(artifactAdded('a-1', { kind: 'doc', name: 'old', file: { digest: 'a'.repeat(64), bytes: 1 } }));
  const [machine, person, retired] = ['m', 'p', 'r'].map((letter) => letter.repeat(43));
  await project.owner(machineEnrolled('project', { key: retired, name: 'old' }));
  const { decision, convention } = GUIDELINE_EVENTS;
  const cover = (id: string) => ({
    args: ['work', 'cover', id, '--criterion', 'c1', '--why', 'The owner said so'],
    draft: criterionCovered(id, { criterion: 'k-1', why: 'The owner said so' }),
  });

  return {
    'approve a delivery': {
      args: ['approve', toApprove],
      draft: deliveryApproved(toApprove, { terms, commit, base: 'main' }),
    },
    'send work back': {
      args: ['reject', toReject, '--why', 'No'],
      draft: deliveryRejected(toReject, { commit: (await get(toReject)).proof.commit, why: 'No' }),
    },
    'waive a criterion': cover(checked),
    'confirm a criterion': cover(personal),
    'loosen begun work': {
      args: ['work', 'allow', begun, 'test/**'],
      draft: pathsAllowed(begun, { paths: ['test/**'] }),
    },
    'reopen a breach of policy': { args: ['approve', unsafe], draft: unitResumed(unsafe, { attempts: 0 }) },
    'set the outcome': {
      args: ['outcome', 'set', 'Fast'],
      draft: outcomeSet('outcome', { version: 1, statement: 'Fast' }),
    },
    widen: {
      args: ['trust', 'widen'],
      draft: trustWidened('trust', { profile: BUILDER, to: 'execute', wins, basis: 'start' }),
    },
    'raise the floor': { args: ['trust', 'floor', '5'], draft: floorRaised('trust', { wins: 5 }) },
    answer: { args: ['answer', question, 'Euros', '--rule'], draft: questionAnswered(question, { text: 'Euros' }) },
    'confirm a rule': { args: ['decision', 'confirm', proposed], draft: decision.confirmed(proposed, {}) },
    'retire a rule': {
      args: ['convention', 'retire', rule, '--why', 'Old'],
      draft: convention.retired(rule, { why: 'Old' }),
    },
    'undo a rule': { args: ['undo', set.events[0]], draft: undoOf({ id: set.events[0], subject: set.id }) },
    'keep a sent lesson': {
      args: ['knowledge', 'accept', lesson],
      draft: lessonKept(lesson, { shown: digestOfLesson(await get(lesson)) }),
    },
    'force a plan': {
      args: ['approve', `${brief}:plan`],
      draft: scoreForced(brief, { score: (await get(brief)).score.event }),
    },
    prune: { args: ['artifact', 'prune', 'a-1'], draft: artifactPruned('a-1', {}) },
    'enrol a machine': {
      args: ['owner', 'enrol', `machine:${machine}`, '--name', 'new'],
      draft: machineEnrolled('project', { key: machine, name: 'new' }),
    },
    'enrol a person': {
      args: ['owner', 'enrol', `person:${person}`, '--name', 'new'],
      draft: ownerEnrolled('project', { key: person, name: 'new' }),
    },
    'remove a machine': {
      args: ['owner', 'remove', `machine:${retired}`],
      draft: machineRemoved('project', { key: retired }),
    },
  } satisfies Record<string, Act>;
}

const BY_LINE = {
  agent: 'not-signed',
  stranger: 'not-an-owner',
  machine: 'not-an-owner',
  'other project': 'not-signed',
};
const IMPOSTORS: Record<keyof typeof WAYS, Partial<Record<Caller, unknown>>> = {
  CLI: { agent: 'needs-owner', machine: 'needs-owner', stranger: 'not-an-owner' },
  MCP: { agent: expect.stringMatching(/^(not-available|needs-owner)$/) },
  'a hand-written line': BY_LINE,
  'a synced line': { agent: BY_LINE.agent, stranger: BY_LINE.stranger },
};

test.for(Object.entries(WAYS))("through %s, only the owner's key does an owner's act", async ([name, open]) => {
  const way = await open();
  const acts = await ownerActs(way.project);
  const running = await addUnit(way.project);
  for (const [caller, code] of Object.entries(IMPOSTORS[name]))
    await expectNoEffect(way, caller as Caller, acts, () => code);

  // The same acts count from the owner. A yes at the terminal also moves a branch, which delivery.test.ts shows.
  const { 'approve a delivery': _, ...inLedger } = acts;
  const allowed = { CLI: inLedger, MCP: {} }[name] ?? acts;
  expect(await outcomes(way, 'owner', allowed)).toEqual(each(allowed, () => 'done'));

  const keyless = {
    stop: { args: ['stop', running], draft: unitStopped(running, {}) },
    narrow: {
      args: ['trust', 'narrow', 'draft'],
      draft: trustNarrowed('trust', { profile: BUILDER, to: 'draft', spared: [] }),
    },
  };
  expect(await outcomes(way, 'agent', keyless)).toEqual(each(keyless, () => 'done'));
  expect((await way.project.script.data('trust')).level).toBe('draft');
});
