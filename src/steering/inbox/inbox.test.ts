import { expect, test } from 'vitest';
import { contentsOf, replayOf } from '../../../test/support/ledger-bench.ts';
import { addUnit } from '../../../test/support/ledger-units.ts';
import { type OwnedProject, ownedProject } from '../../../test/support/owned-project.ts';
import { endings, shellProject } from '../../../test/support/shell-project.ts';
import { machineRemoved } from '../../domain/project/events.ts';
import { runEnded } from '../../domain/running/events.ts';
import { unitAdded } from '../../domain/work/events.ts';
import { registerProject } from '../../project/known-projects.ts';
import { offerWidenings } from '../../runner/trust.ts';

const CHECKED = { id: 'k-1', text: 'It works', commands: [{ kind: 'check', command: 'npm test' }] };
const PERSONAL = { id: 'k-2', text: 'It looks right', commands: [], owner: 'person' };
const itemsOf = async ({ script }: OwnedProject) => (await script.data('inbox')).items;
const argsOf = (command: string) => (command.match(/"[^"]*"|\S+/g) ?? []).slice(1);

/** One item of each kind that is settled in the ledger alone. */
async function busyProject() {
  const project = await ownedProject();
  const { script, terminal } = project;
  registerProject({ MUSTER_HOME: project.keys }, project.root);
  await offerWidenings(project.contextOf('agent', 'agent'), await project.wins());
  await project.proven(undefined, { criteria: [CHECKED, PERSONAL] });
  await project.halted();
  await project.sent('Ship weekly');
  await script.data('ask', 'Keep old orders?', '--why', 'They fill the disk', '--recommend', 'For a year');
  await script.data('work', 'propose', 'Cache prices');
  const spent = {
    terminal: 'FailedBudget',
    reason: 'attempts-exhausted',
    message: '3 attempts did not pass.',
  } as const;
  await project.machine(runEnded(await addUnit(project), spent));
  const rule = await terminal.id('decision', 'add', 'Use euros', '--why', 'Custom');
  await script.data('decision', 'add', 'Use francs', '--why', 'We moved', '--supersedes', rule);
  return project;
}

async function expectCounts({ script }: OwnedProject, expected: number) {
  const waitingIn = async (page: string) =>
    (await script.data(page)).sections.find(({ name }) => name === 'waiting')?.total ?? 0;
  const { total, items } = await script.data('inbox');
  const [{ waiting }] = (await script.data('projects')).items;
  expect([total, items.length, await waitingIn('status'), await waitingIn('context'), waiting]).toEqual(
    Array(5).fill(expected),
  );
}

test.for([
  ['command', []],
  // Its unit is built again, and then judged again.
  ['reject', ['criterion']],
] as const)('each item explains itself, is settled by its %s, and every count follows', async ([answer, left]) => {
  const project = await busyProject();
  const kinds = ['criterion', 'plan', 'lesson', 'question', 'proposal', 'stopped', 'replacement', 'widening'];
  const items = await itemsOf(project);
  expect(items.map(({ kind }) => kind).sort()).toEqual(kinds.toSorted());
  await expectCounts(project, kinds.length);
  const text = await project.script.text('inbox');
  for (const label of ['Why', 'Holds up', 'Recommended'])
    expect(text.split(`\n    ${label}: `)).toHaveLength(kinds.length + 1);
  expect(text).toContain('Nothing in the plan does what you asked for in "Export to CSV".');

  for (const kind of kinds.toReversed()) {
    const item = items.find((each) => each.kind === kind);
    const args = argsOf(item[answer]);
    if (kind !== 'criterion') await project.script.data(...argsOf(item.read));
    expect(await project.script.refused(...args), kind).toBe('needs-owner');
    expect(await project.terminal.refused(...args.with(-1, 'stale')), kind).toBe('changed-since-shown');
    expect((await project.terminal.data(...args)).events, kind).not.toHaveLength(0);
    await expectCounts(project, kinds.indexOf(kind) || left.length);
  }
  expect((await itemsOf(project)).map(({ kind }) => kind)).toEqual(left);
  expect(contentsOf(await project.read())).toEqual(replayOf(project));
});

test('a delivery is asked for once its criteria for a person are confirmed', async () => {
  const project = await ownedProject();
  const id = await project.proven(undefined, { criteria: [CHECKED, PERSONAL] });
  expect(await project.terminal.refused('approve', id)).toBe('uncovered');
  await project.terminal.data('approve', `${id}:c2`);
  expect(await itemsOf(project)).toMatchObject([{ id, kind: 'delivery' }]);
});

test('a halted plan is forced only by name, and leaves the inbox with its last unit', async () => {
  const project = await ownedProject();
  const id = await project.halted();
  expect(await project.terminal.refused('approve', id)).toBe('nothing-to-approve');
  await project.script.data('work', 'retire', (await project.get(id)).plan.units[0], '--why', 'Not wanted');
  expect(await itemsOf(project)).toEqual([]);
});

test('a proof from a machine that is not enrolled is pointed out', async () => {
  const project = await ownedProject();
  await project.proven();
  expect((await itemsOf(project))[0].recommended).toBe('Say yes if it is what you wanted.');
  await project.owner(machineRemoved('project', { key: project.key('machine').id }));
  expect((await itemsOf(project))[0].recommended).toContain('a machine that you have not enrolled');
});

test('one answer frees all that waits on those words, is not asked for again, and keeps its rule up to date', async () => {
  const project = await ownedProject();
  const { script, terminal } = project;
  const [whole, part] = [await addUnit(project), await addUnit(project)];
  const block = (id: string, why: string) => ['work', 'block', id, '--on', 'decision', '--why', why];
  await script.data(...block(whole, 'Which currency?'));
  await script.data(...block(part, 'which  currency'), '--criterion', 'c1');
  const { id, unblocked } = await terminal.data('answer', whole, 'Euros', '--rule');
  expect([unblocked.sort(), await itemsOf(project)]).toEqual([[whole, part].sort(), []]);

  expect(await script.data('ask', 'WHICH CURRENCY?!')).toEqual({ id, status: 'answered', answer: 'Euros' });
  for (const unit of [whole, await addUnit(project)])
    expect(await script.refused(...block(unit, 'Which currency?'))).toBe('already-answered');
  await terminal.data('answer', id, 'Francs');
  expect((await script.data('decision', 'list')).items).toMatchObject([
    { status: 'confirmed', text: 'Which currency? Francs' },
  ]);
});

test('a worker that is given the answer and asks again uses up its attempts, and the owner is asked once', async () => {
  const asks = `worker:deaf) answer '{"status":"blocked","summary":"Which currency?"}';;`;
  const project = await shellProject(asks, { attempts: 1 });
  const id = await project.add('deaf');
  await project.json('run');
  await project.asOwner('answer', id, 'Euros');
  expect(endings(await project.json('run'))).toEqual(['FailedBudget attempts-exhausted']);
  expect(project.calls().map(({ prompt }) => prompt.includes('Euros'))).toEqual([false, true]);
  expect((await project.data('inbox')).items).toMatchObject([{ kind: 'stopped' }]);
});

test('what holds up most comes first, pages miss nothing, and a page reads no more of a larger ledger', async () => {
  const project = await ownedProject();
  const proposals = (from: number, length: number) =>
    project.agent(
      Array.from({ length }, (_, n) => unitAdded(`w-${from + n}`, { outcome: 'Idea', criteria: [], proposal: {} })),
    );
  async function recordsRead() {
    const { cache } = await project.read();
    await project.script.data('inbox');
    return cache.size;
  }
  await proposals(0, 450);
  await addUnit(project, { after: [await addUnit(project, { after: ['w-449'] })] });
  await addUnit(project, { after: ['w-7'] });
  const pages = [];
  for (const offset of ['0', '150', '300'])
    pages.push(...(await project.script.data('inbox', '--limit', '150', '--offset', offset)).items);
  expect(pages.slice(0, 3).map(({ id, holdsUp }) => [id, holdsUp])).toEqual([
    ['w-449', 2],
    ['w-7', 1],
    ['w-0', 0],
  ]);
  expect(new Set(pages.map(({ id }) => id)).size).toBe(450);

  const atFirst = await recordsRead();
  await proposals(450, 1000);
  expect([atFirst > 20, await recordsRead()]).toEqual([true, atFirst]);
});
