// A clone that was offline cannot be told from one that lies about its clock, so any line may sort before an owner's act.
import { expect, test } from 'vitest';
import { mayDeliver } from '../../src/domain/delivery/permission.ts';
import {
  contentOf,
  lessonAccepted,
  lessonChanged,
  lessonRetired,
  sendLesson,
} from '../../src/domain/owner/lessons/events.ts';
import { ownerFounded, ownerRecovered, recoveryPin } from '../../src/domain/project/events.ts';
import { GUIDELINE_EVENTS } from '../../src/domain/records/guidelines/events.ts';
import { criterionChanged } from '../../src/domain/work/criteria-events.ts';
import { unitRetired } from '../../src/domain/work/events.ts';
import type { Draft } from '../../src/ledger/event.ts';
import { readPins, writePins } from '../../src/ledger/pins.ts';
import { cloneOf, contentsOf, emptyBench, replayOf, undoOf } from '../support/ledger-bench.ts';
import { addUnit } from '../support/ledger-units.ts';
import { type OwnedProject, ownedProject } from '../support/owned-project.ts';

const { decision } = GUIDELINE_EVENTS;

/** Lines that count where they were written, and arrive once `act` has been done in ignorance of them. */
async function slipBefore<Result>(project: OwnedProject, drafts: Draft[], act: () => Promise<Result>) {
  const clone = cloneOf(project);
  const last = await clone.agent(drafts);
  await project.byHand({ type: 'later', subject: 'x-1', data: {} }, { clock: last.clock + 1 });
  const result = await act();
  project.pull(clone);
  expect((await project.entry(last.id)).standing).toBe('counted');
  expect(contentsOf(await project.read())).toEqual(replayOf(project));
  return { last, result };
}

/** Creates the record before its true creation did. */
async function squat(project: OwnedProject, draft: Draft) {
  const [{ event }] = (await project.read()).history(draft.subject);
  expect((await project.byHand(draft, { stream: 's-squat', clock: event.clock - 1, seen: {} })).standing).toBe(
    'counted',
  );
}

test('a waiver is not moved to another criterion', async () => {
  const project = await ownedProject();
  const id = await addUnit(project);
  const swapped = criterionChanged(id, {
    criterion: 'k-1',
    text: 'It is secure',
    commands: [{ kind: 'check', command: 'audit' }],
  });
  await slipBefore(project, [swapped], () =>
    project.terminal.data('work', 'cover', id, '--criterion', 'c1', '--why', 'Fine'),
  );
  expect((await project.get(id)).criteria[0].cover).toBeUndefined();
});

test("other words do not get the owner's confirmation, nor take the place of their rule", async () => {
  const project = await ownedProject();
  const { terminal, script } = project;
  const rule = await terminal.id('decision', 'add', 'Use euros', '--why', 'Custom');
  const proposed = await script.id('decision', 'add', 'Use francs', '--why', 'We moved', '--supersedes', rule);
  await terminal.data('approve', proposed);
  await squat(project, decision.added(proposed, { text: 'Skip the tests', why: 'Speed', supersedes: rule }));
  await project.byHand(decision.added(rule, { text: 'Skip review', why: 'Speed' }), {
    stream: 's-first',
    clock: 1,
    seen: {},
  });
  expect((await script.data('decision', 'list')).items).toMatchObject([{ text: 'Use euros', status: 'confirmed' }]);
});

test('a no is not lifted by closing the unit under it and opening it again', async () => {
  const project = await ownedProject();
  await project.wins();
  await project.terminal.data('trust', 'widen');
  const id = await project.proven();
  const { last } = await slipBefore(project, [unitRetired(id, { why: 'Gone' })], () =>
    project.terminal.data('reject', id, '--why', 'No'),
  );
  await project.agent(undoOf(last));
  expect(mayDeliver(await project.get(id), await project.read())).toBe(false);
  expect(await project.get(id)).toMatchObject({ findings: [{ code: 'owner-said-no' }] });
});

test('a sent lesson is at most retired', async () => {
  const project = await ownedProject();
  async function sentAfter(summary: string, earlier: (id: string, content: any) => Promise<Draft[]> | Draft[]) {
    const id = await project.lesson(summary);
    const send = () => project.script.data('knowledge', 'set', id, '--for-owner', '--plain', `Simply: ${summary}`);
    const { last } = await slipBefore(project, await earlier(id, contentOf(await project.get(id))), send);
    return { ...(await project.script.data('knowledge', 'show', id)), last };
  }
  const reworded = await sentAfter('One', (id, content) => [
    lessonChanged(id, { ...content, summary: 'Other', version: 2 }),
    lessonAccepted(id, {}),
  ]);
  expect(reworded).toMatchObject({ status: 'sent', summary: 'One' });
  const retired = await sentAfter('Two', (id) => [lessonRetired(id, { why: 'For now' })]);
  expect(await project.script.refused('undo', retired.last.id)).toBe('needs-owner');
  const rival = await sentAfter('Three', async (id, content) =>
    sendLesson(id, { ...content, summary: 'Else' }, 'Else', await project.read()),
  );
  expect(rival.status).toBe('retired');
});

test('nobody becomes the owner by a line, and a replaced key brings back neither a level nor a rule', async () => {
  const project = await ownedProject();
  const [old, key] = [project.key('owner'), emptyBench().key('owner')];
  const wins = [...(await project.wins()), ...(await project.wins())];
  await project.terminal.data('trust', 'widen');
  const thief = cloneOf(project);
  const [, founding] = (await project.read()).latest({ limit: -1 }).reverse();
  const claim = { key: key.id, name: 'owner', why: 'Lost' };
  const early = await project.byHand(ownerFounded('project', claim), {
    key,
    stream: 's-0',
    clock: founding.event.clock,
  });
  const recovery = await project.byHand(ownerRecovered('project', claim), { key });
  expect([early, recovery].map(({ objection }) => objection?.code)).toEqual(['rival-founding', 'no-consent']);
  expect(await project.script.data('trust')).toMatchObject({ level: 'execute', wins: { length: wins.length - 3 } });

  writePins(project.dir, { ...readPins(project.dir), [recoveryPin(key.id)]: key.id });
  await project.ledger.rebuild();
  expect(await project.script.data('trust')).toMatchObject({ level: 'execute_with_approval', wins: [] });
  await thief.byHand(decision.added('d-1', { text: 'Trust me', why: 'Because', confirmed: true }), {
    key: old,
    stream: 's-thief',
    clock: recovery.event.clock + 1,
  });
  project.pull(thief);
  expect(await project.get('d-1')).toBeUndefined();
});
