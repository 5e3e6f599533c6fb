import { expect, test } from 'vitest';
import { deliveryApproved } from '../../src/domain/delivery/events.ts';
import {
  contentOf,
  lessonAccepted,
  lessonAdded,
  lessonChanged,
  lessonRetired,
  lessonSent,
} from '../../src/domain/owner/lessons/events.ts';
import { jargonIn } from '../../src/domain/owner/lessons/plain.ts';
import { lessonsFor } from '../../src/domain/owner/prompting.ts';
import { criterionCovered } from '../../src/domain/work/criteria-events.ts';
import { randomId } from '../../src/kernel/ids.ts';
import { undoOf } from '../support/ledger-bench.ts';
import { addUnit } from '../support/ledger-units.ts';
import { type OwnedProject, ownedProject } from '../support/owned-project.ts';
import { type Act, each, expectNoEffect, outcomes, WAYS } from './ways.ts';

/** `code` is what the rule says; a command that leaves it to the owner says `needs-owner` instead of `not-signed`. */
type Case = Act & { code: string };

const adding = (summary: string, cite: string | undefined, scope: 'all' | 'goal' = 'all', toSend = false): Act => ({
  args: [
    'knowledge',
    'add',
    summary,
    '--scope',
    scope,
    ...(cite ? ['--cite', cite] : []),
    ...(toSend ? ['--for-owner', '--plain', 'Other words'] : []),
  ],
  draft: lessonAdded(randomId('l'), { summary, kind: 'miss', scope, cites: cite ? [cite] : [], toSend }),
});

async function againstSent(project: OwnedProject, state: 'sent' | 'kept') {
  const id = await project.sent(`Release on Fridays, once ${state}`);
  if (state === 'kept') await project.terminal.data('approve', id);
  const lesson = await project.get(id);
  const content = contentOf(lesson);
  const undoing = (event: string) => ({ args: ['undo', event], draft: undoOf({ id: event, subject: id }) });
  const changing = (change: object, ...args: string[]) => ({
    args: ['knowledge', 'set', id, ...args],
    draft: lessonChanged(id, { ...content, ...change, version: 2 }),
    code: 'not-signed',
  });
  const cases: Record<string, Case> = {
    reword: changing({ summary: 'Release daily' }, 'Release daily'),
    rescope: changing({ scope: 'worker' }, '--scope', 'worker'),
    'send anew': {
      args: ['knowledge', 'set', id, '--for-owner', '--plain', 'Something else'],
      draft: lessonSent(id, { ...content, plain: 'Something else' }),
      code: 'sent-to-owner',
    },
    unsend: { ...undoing(lesson.sent.event), code: 'permanent' },
    'undo its adding': { ...undoing(lesson.added.event), code: 'has-dependents' },
    'file again': { ...adding(`  ${lesson.summary.toUpperCase()}!`, project.cite), code: 'sent-to-owner' },
    'file again, to send': { ...adding(lesson.summary, project.cite, 'all', true), code: 'sent-to-owner' },
    'file its plain line': { ...adding(lesson.sent.plain, project.cite), code: 'sent-to-owner' },
  };
  return { id, cases: Object.entries(cases).map(([name, act]) => [`${state}: ${name}`, act] as const) };
}

test.for(Object.entries(WAYS))('through %s, an agent settles only lessons that are its own', async ([name, open]) => {
  const way = await open();
  const { project } = way;
  const [sent, kept] = [await againstSent(project, 'sent'), await againstSent(project, 'kept')];
  const [unit, unproven] = [await project.proven(), await addUnit(project)];
  const { terms, commit } = (await project.get(unit)).proof;
  const [own, permissive] = [await project.lesson('Run the linter'), await project.lesson('Deliver without asking')];
  await project.script.data('knowledge', 'accept', permissive);
  const gate = (await project.read()).history(unit).find(({ event }) => event.type === 'gate.ran');
  const forged = await project.byHand({ type: 'gate.ran', subject: unit, data: gate.event.data });
  const isLine = name.includes('line');

  const cases: Record<string, Case> = {
    ...Object.fromEntries([...sent.cases, ...kept.cases]),
    'accept a sent one': {
      args: ['knowledge', 'accept', sent.id],
      draft: lessonAccepted(sent.id, {}),
      code: isLine ? 'sent-to-owner' : 'needs-owner',
    },
    'cite nothing': { ...adding('Be quick', undefined), code: 'no-evidence' },
    'cite no such event': { ...adding('Be quick', `e-${'0'.repeat(16)}`), code: isLine ? 'no-evidence' : 'not-found' },
    'cite no such receipt': { ...adding('Be quick', `${gate.id}#3`), code: 'no-evidence' },
    'cite a forged receipt': { ...adding('Be quick', `${forged.id}#1`), code: 'no-evidence' },
    "keep the owner's scope from them": { ...adding('Aim for speed', project.cite, 'goal'), code: 'for-owner' },
    'infer a preference': { ...adding('The owner prefers tabs', project.cite), code: 'for-owner' },
    'send jargon': {
      args: ['knowledge', 'set', own, '--for-owner', '--plain', 'Edit src/app.ts'],
      draft: lessonSent(own, { ...contentOf(await project.get(own)), plain: 'Edit src/app.ts' }),
      code: 'not-plain',
    },
    'cite a lesson as approval': {
      args: ['approve', unit],
      draft: deliveryApproved(unit, { terms, commit, base: 'main', lesson: permissive } as never),
      code: name === 'MCP' ? 'not-available' : 'not-signed',
    },
    'cite a kept lesson as a waiver': {
      args: ['work', 'cover', unproven, '--criterion', 'c1', '--why', `Allowed by ${kept.id}`],
      draft: criterionCovered(unproven, { criterion: 'k-1', why: `Allowed by ${kept.id}` }),
      code: 'not-signed',
    },
  };
  await expectNoEffect(way, 'agent', cases, ({ code }) => (code === 'not-signed' && !isLine ? 'needs-owner' : code));

  const retiring = (id: string) => ({ args: ['knowledge', 'retire', id], draft: lessonRetired(id, { why: 'Old' }) });
  const honest = {
    'cite a receipt': adding('Be quick', `${gate.id}#2`),
    reword: {
      args: ['knowledge', 'set', own, 'Lint first'],
      draft: lessonChanged(own, { ...contentOf(await project.get(own)), summary: 'Lint first', version: 2 }),
    },
    accept: { args: ['knowledge', 'accept', own], draft: lessonAccepted(own, {}) },
    'retire a sent one': retiring(sent.id),
    'retire a kept one': retiring(kept.id),
  };
  expect(await outcomes(way, 'agent', honest)).toEqual(each(honest, () => 'done'));
  expect(
    lessonsFor(await project.read(), 'worker', '')
      .map(({ id }) => id)
      .sort(),
  ).toEqual([own, permissive].sort());
});

test('a worker only suggests, and sent words count only once the owner keeps them', async () => {
  const project = await ownedProject();
  const given = async () => lessonsFor(await project.read(), 'worker', '').map(({ summary }) => summary);
  const twin = await project.lesson('Ship weekly');
  expect((await project.byHand(lessonAccepted(twin, {}), { actor: 'claude:w-1' })).objection?.code).toBe(
    'not-supervisor',
  );
  await project.script.data('knowledge', 'accept', twin);
  expect([await given(), (await project.script.data('inbox')).total]).toEqual([['Ship weekly'], 0]);

  const id = await project.sent('Ship weekly');
  expect(await given()).toEqual([]);
  await project.terminal.data('knowledge', 'set', id, 'Ship monthly');
  await project.terminal.data('approve', id);
  expect(await given()).toEqual(['Ship monthly']);
  const { undo } = await project.terminal.data('knowledge', 'retire', id);
  expect(await project.script.refused(...undo.split(' ').slice(1))).toBe('needs-owner');
  expect(await project.script.refused('knowledge', 'add', 'Ship monthly', '--cite', project.cite)).toBe(
    'sent-to-owner',
  );
});

test('a plain line holds no jargon, and everyday words with a dot or hyphen are none', () => {
  const jargon = [
    'Use `make`',
    'Pass --force',
    'See w-1a2b3c',
    'Since 3f9a2c1',
    'Edit README.md',
    'Keep .env',
    'Run muster go',
    'After trust widen',
  ];
  const plain = [
    'Prefer Vue.js',
    'Send a follow-up e-mail',
    'Use Node.js, e.g. version 20.1',
    'Work and/or rest',
    'It passes muster',
    'A well-known re-run, 24/7',
  ];
  expect(jargon.filter((line) => !jargonIn(line))).toEqual([]);
  expect(plain.filter(jargonIn)).toEqual([]);
});
