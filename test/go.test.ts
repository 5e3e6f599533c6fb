import { expect, test, vi } from 'vitest';
import { scratchProject } from './support/muster.ts';
import { briefFor, CHEER, plannedProject, planOf, SHOUT, scriptedPlanner, TWICE } from './support/scripted-planner.ts';

const NEVER = () => new Promise(() => {});
const subjects = (muster: any) => muster.git('log', '--format=%s').split('\n');

test('a one-line brief costs four calls and one question', async () => {
  const { muster, planner } = await plannedProject(planOf(SHOUT));
  const { exit, text } = await muster.call(['go', briefFor(SHOUT)], { terminal: true, input: 'y\n' });
  expect(exit, text).toBe(0);
  expect(planner.roles()).toEqual(['planner', 'scorer', 'worker', 'reviewer']);
  expect(text.match(/\? \[/g)).toHaveLength(1);
  expect(subjects(muster)).toEqual(['Add shout', 'Start']);
});

test('a closing gap is shown with the approval, and is built once it is accepted; a clean go drafts posts', async () => {
  const gap = { quote: 'Add twice', what: 'Nothing defines twice.', outcome: TWICE.outcome, criteria: TWICE.criteria };
  const plan = { ...planOf(SHOUT), assumptions: [{ text: 'Only ASCII matters.' }] };
  const overrides = {
    planner: ({ usual }) => ({ ...usual, units: usual.units.slice(0, 1) }),
    closer: ({ earlier }) => (earlier === 0 ? { gaps: [gap] } : undefined),
    poster: ({ earlier }) => (earlier === 0 ? { drafts: [{ kind: 'x', text: 'long '.repeat(60) }] } : undefined),
  };
  const { muster, planner } = await plannedProject({ ...plan, units: [SHOUT, TWICE] }, overrides, {
    post: ['x'],
    review: false,
  });
  const first = await muster.json('go', briefFor(SHOUT, TWICE));
  expect(first.exit, first.text).toBe(3);
  expect(first.data.notes.join('\n')).toMatch(
    /Assumed: Only ASCII matters\.\nGap in the result: Nothing defines twice/,
  );
  expect(planner.promptsOf('closer')[0]).toContain('src/shout.js');
  expect(planner.promptsOf('closer')[0]).not.toMatch(/Built it|shout\("ab"\)/);
  expect((await muster.json('post')).error.code).toBe('nothing-delivered');

  const { closing } = await muster.data('close');
  expect(planner.promptsOf('closer')).toHaveLength(1);
  await muster.data('work', 'accept', closing.gaps[0].unit);
  const second = await muster.asOwner('go', '--land');
  expect(second.data.posts, second.text).toMatchObject([{ kind: 'x', text: 'A scripted x draft.' }]);
  expect(subjects(muster)).toEqual(['Add twice', 'Add shout', 'Start']);
  expect((await muster.data('post', '--kind', 'x', '--kind', 'blog')).posts).toHaveLength(2);
  expect(planner.promptsOf('poster').at(-1)).not.toContain('- `x`');
});

test('a revision keeps delivered, proven and unchanged units, and replans the rest', async () => {
  const blocked = { status: 'blocked', summary: 'Which mark?' };
  const worker = ({ prompt }) => (prompt.includes('cheer("ab")') ? blocked : undefined);
  const { muster, planner } = await plannedProject(planOf(SHOUT), { worker }, { review: false });
  const { id, units } = (await muster.asOwner('go', briefFor(SHOUT), '--land')).data;
  planner.plan = planOf(SHOUT, TWICE, CHEER);
  await muster.data('brief', 'revise', id, briefFor(SHOUT, TWICE, CHEER));
  const halfway = (await muster.json('go')).data;
  expect(halfway.units.map(({ status }) => status)).toEqual(['done', 'proven', 'blocked']);
  expect(halfway.units[0].id).toBe(units[0].id);

  const cheer = { ...CHEER, notes: 'The mark is "!".' };
  const changesProven = planOf(SHOUT, { ...TWICE, outcome: 'Add thrice' }, cheer);
  planner.plan = { ...planOf(SHOUT, TWICE, cheer), units: [cheer] };
  planner.calls.length = 0;
  planner.overrides = {
    planner: ({ earlier, usual }) =>
      earlier === 0
        ? { ...usual, units: changesProven.units.map(({ files: _, ...unit }) => unit) }
        : { sh: `test -f src/twice.js && echo '${JSON.stringify(usual)}' > "$MUSTER_RESULT"` },
  };
  const revised = await muster.data('brief', 'revise', id, `${briefFor(SHOUT, TWICE, CHEER)} Use "!".`);
  expect(planner.promptsOf('planner')[1]).toContain('"twice" is finished and cannot change');
  expect(revised.version).toBe(3);
  expect(revised.units.map(({ status }) => status)).toEqual(['done', 'proven', 'next']);
  expect((await muster.data('work', 'show', halfway.units[2].id)).status).toBe('retired');
  expect((await muster.asOwner('go', '--land')).exit).toBe(0);
  expect(planner.promptsOf('worker')).toHaveLength(1);
  expect(subjects(muster)).toEqual(['Add cheer', 'Add twice', 'Add shout', 'Start']);
});

test('after a kill in any step, go repeats no finished one, and the cut calls count', async () => {
  const { muster, planner } = await plannedProject(planOf(SHOUT, TWICE), {}, { review: false });
  const steps = ['ideator', 'planner', 'scorer', 'auditor', 'closer'];
  for (const role of steps) planner.overrides[role] = ({ earlier }) => (earlier === 0 ? NEVER() : undefined);
  for (const role of steps) {
    const { child, ended } = muster.start(['go', briefFor(SHOUT, TWICE), '--ideate']);
    await vi.waitFor(() => expect(planner.roles()).toContain(role), { timeout: 60_000 });
    child.kill('SIGKILL');
    await ended;
  }
  const { exit, data } = await muster.json('go');
  expect(exit).toBe(3);
  expect([...steps, 'worker'].map((role) => planner.promptsOf(role).length)).toEqual([2, 2, 2, 2, 2, 2]);
  expect(data.planning.calls).toBe(10);
  expect((await muster.data('brief', 'list')).items).toMatchObject([{ status: 'proven', units: 2 }]);
});

test('two of go at once on one brief plan and build it once', async () => {
  const { muster, planner } = await plannedProject(planOf(SHOUT), {}, { review: false });
  const [a, b] = await Promise.all([1, 2].map(() => muster.json('go', briefFor(SHOUT))));
  expect(a.data.id).toBe(b.data.id);
  expect(planner.roles()).toEqual(['planner', 'scorer', 'worker', 'closer']);
  expect((await muster.data('work', 'list')).items).toMatchObject([{ status: 'proven' }]);
});

test('a broken setup stops go before anything is stored or spent', async () => {
  const { muster, planner } = await plannedProject(planOf(SHOUT), {}, { setup: 'exit 7' });
  expect((await muster.json('go', briefFor(SHOUT))).error.code).toBe('setup-failed');
  expect(planner.calls).toEqual([]);
  expect((await muster.data('brief', 'list')).total).toBe(0);
});

test('with no suite, the first unit brings the harness and the approval proposes it', async () => {
  const first = {
    ...SHOUT,
    files: { ...SHOUT.files, 'package.json': '{"type":"module","scripts":{"test":"node --test"}}' },
  };
  const planner = await scriptedPlanner({ ...planOf(first), harness: { suite: 'npm test' } });
  const muster = await scratchProject(undefined, { agent: planner.agent });
  const { exit, data, text } = await muster.json('go', briefFor(SHOUT));
  expect(exit, text).toBe(3);
  expect(planner.promptsOf('planner')[0]).toContain('No test suite is configured');
  expect(data.notes).toEqual([expect.stringContaining('suite: "npm test"')]);
});
