import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DESIGN_BRIEF } from './support/design-brief.ts';
import { scratchProject } from './support/muster.ts';
import { writeFiles } from './support/scratch.ts';
import { briefFor, plannedProject, planOf, SHOUT, TWICE } from './support/scripted-planner.ts';

const flag = (question: string) => ({ kind: 'gap', text: `Unsaid: ${question}`, question, suggestion: 'Leave it' });
const ideator = () => ({ flags: [flag('Empty text?'), flag('Numbers?'), flag('Locale?')] });

test('briefs are stored byte for byte, and what cannot be one is refused', async () => {
  const muster = await scratchProject();
  const report = 'TypeError: x is undefined\r\n    at f (a.js:1)\r\n\r\n`$(rm x)` {{brief}} \u001b[31m\u2028';
  for (const [index, text] of ['- fix the list', '/health is down', report].entries()) {
    const { id } = await muster.data('intake', text);
    await muster.data('brief', 'export', id, `${index}.txt`);
    expect(readFileSync(join(muster.root, `${index}.txt`), 'utf8')).toBe(text);
  }
  const refused = async (input: string | Buffer) => (await muster.call(['go', '-', '--json'], { input })).error;
  expect((await refused('x'.repeat(128 * 1024 + 1))).message).toContain('128 KiB');
  expect((await refused('\uFEFF \r\n')).code).toBe('empty-brief');
  expect((await refused(Buffer.from('café', 'latin1'))).code).toBe('not-utf8');
  expect((await refused(`Log in\nwith ghp_${'a1'.repeat(18)}`)).message).toContain('a GitHub token on line 2');
  expect((await muster.json('go', 'design.md')).error.hints).toEqual(['muster go --file design.md']);
  expect((await muster.data('brief', 'list')).total).toBe(3);
});

test('start plans a design document with its assets, and leaves units that cannot run yet', async () => {
  const plan = planOf(SHOUT, TWICE);
  const wrong = [
    ...plan.requirements,
    ...['Add whisper', 'Translate the text'].map((quote) => ({ quote, units: ['shout'] })),
  ];
  const { muster, planner } = await plannedProject(plan, {
    ideator: () => ({
      sh: `test "$(cat brief-assets-*/*)" = pixels && ! touch x && echo '{"flags":[]}' > "$MUSTER_RESULT"`,
    }),
    planner: ({ earlier, usual }) => [{ ...usual, requirements: wrong }, '{"units": ['][earlier],
  });
  const text = `\uFEFF${DESIGN_BRIEF}![mock](mock.png) ![far](../far.png)\n`.replaceAll('\n', '\r\n');
  writeFiles(muster.root, { 'docs/design.md': text, 'docs/mock.png': 'pixels', 'far.png': 'other' });
  const brief = await muster.data('start', '--file', 'docs/design.md');
  expect(brief).toMatchObject({ title: 'Text helpers', status: 'planned', assets: [{ name: 'mock.png' }] });
  expect(brief.requirements.map(({ units }) => units)).toEqual(brief.units.map(({ id }) => [id]));
  expect(planner.promptsOf('planner')[1]).toMatch(/only in a code block[\s\S]*among the brief's non-goals/);
  expect(planner.promptsOf('planner')[2]).toContain('not valid JSON');
  expect((await muster.call(['context'])).stdout).toContain(`Text helpers (planned) | Next: muster go ${brief.id}`);

  expect((await muster.json('run')).data.units.map(({ reason }) => reason)).toEqual(['plan-unscored', 'plan-unscored']);
  expect((await muster.data('verify')).unquoted).toContain('A template for later tickets:');
  expect(planner.roles()).toEqual(['ideator', 'planner', 'planner', 'planner', 'scorer']);
  await muster.data('brief', 'revise', brief.id, briefFor(SHOUT, TWICE));
  await muster.data('brief', 'export', brief.id, 'first.md', '--revision', '1');
  expect(readFileSync(join(muster.root, 'first.md'))).toEqual(Buffer.from(text));
  expect((await muster.data('work', 'list', '--all')).total).toBe(2);

  rmSync(join(muster.root, '.git/muster/store'), { recursive: true });
  expect((await muster.json('verify')).stderr).toContain('The agent will not see mock.png');
});

test('a planner that stays wrong leaves only its spend, and that is held to the budget', async () => {
  const cyclic = { ...planOf({ ...SHOUT, after: ['shout'] }), usd: 0.25 };
  const { muster, planner } = await plannedProject(cyclic, {}, { budget: { usd: 1 } });
  const { error } = await muster.json('start', briefFor(SHOUT));
  expect(error).toMatchObject({ code: 'invalid-answer', message: expect.stringContaining('shout → shout') });
  expect(await muster.data('brief', 'show')).toMatchObject({ status: 'unplanned', units: [], spend: { usd: 0.75 } });
  for (const _ of [1, 2]) expect((await muster.json('capture')).error.code).toBe('budget-exhausted');
  expect(planner.calls).toHaveLength(4);
});

test('a dropped requirement halts the plan; only --auto-fix or the owner gets past', async () => {
  const overlooked = [{ quote: 'Add twice', rating: 'missing', why: 'No unit repeats text.' }];
  const { muster, planner } = await plannedProject(planOf(SHOUT), {
    // At first it passes over the passage in silence.
    scorer: ({ earlier, usual }) => ({ ratings: usual.ratings, overlooked: earlier > 0 ? overlooked : [] }),
  });
  const halted = await muster.json('go', briefFor(SHOUT, TWICE));
  expect(halted).toMatchObject({ exit: 1, data: { status: 'halted', score: 50, units: [] } });
  expect(planner.promptsOf('scorer')[1]).toContain('Put p1 ("Add twice.") under background');
  expect((await muster.call(['verify'])).text).toMatch(/Halted.*\n.*r2 is missing: "Add twice"/);
  expect(await muster.json('go', '--force')).toMatchObject({
    exit: 3,
    error: { hints: [`muster go ${halted.data.id} --force`] },
  });
  expect(planner.calls).toHaveLength(3);

  expect((await muster.json('verify', '--auto-fix')).exit).toBe(1);
  expect(planner.roles().slice(3)).toEqual(['planner', 'scorer']);
  expect(planner.promptsOf('planner')[1]).toContain('No unit repeats text.');
  const forced = await muster.asOwner('go', '--force');
  expect(forced.data.notes[0]).toBe('owner (person) forced the plan past its score of 50 (threshold 90).');
});

test('an edit between start and go is scored, --auto-fix mends it, and a dropped brief costs no more', async () => {
  const { muster, planner } = await plannedProject(planOf(SHOUT, TWICE));
  const { units } = await muster.data('start', briefFor(SHOUT, TWICE));
  await muster.data('work', 'retire', units[1].id, '--why', 'By mistake');
  expect((await muster.json('verify')).data.gaps).toEqual(['r2 is missing: "Add twice" No unit serves it.']);
  const fixed = await muster.data('verify', '--auto-fix');
  expect(fixed).toMatchObject({ score: 100, units: [{ id: units[0].id }, { key: 'twice' }] });

  expect(await muster.data('brief', 'drop', fixed.id, '--why', 'Not now')).toMatchObject({
    status: 'dropped',
    units: [],
  });
  expect((await muster.json('go')).error.code).toBe('no-brief');
  expect((await muster.json('capture', fixed.id, '--again')).error.code).toBe('dropped');
  expect(planner.calls).toHaveLength(4);
});

test('at a terminal the person can stop or be grilled; elsewhere nobody is asked', async () => {
  const { muster, planner } = await plannedProject(planOf(SHOUT), { ideator });
  const start = (brief: string, input: string) => muster.call(['start', brief, '--ideate'], { terminal: true, input });
  expect((await start('Add shout', 's\n')).text).toContain('Next: muster question b-');
  expect(planner.roles()).toEqual(['ideator']);

  await start('Add shout.', 'g\nThrow\n\n-\n');
  expect((await muster.data('question')).flags.map(({ answer }) => answer)).toEqual(['Throw', 'Leave it', undefined]);
  expect(planner.promptsOf('planner')[0]).toMatch(/"answer": "Throw"[\s\S]*## Flags[^{]*\{\s*"id": "f3"/);
  expect((await muster.data('verify')).gaps).toEqual(['5 off, ignored flag: f3']);
  expect((await muster.data('question', '--flag', 'f3', '--answer', 'None')).status).toBe('unplanned');

  expect((await muster.asOwner('start', 'Add shout!', '--ideate')).data.status).toBe('planned');
  planner.calls.length = 0;
  await muster.data('start', DESIGN_BRIEF, '--no-ideate');
  expect(planner.roles()).toEqual(['planner']);
});

test('the audit replaces a check that already passes, adds criteria, and may weaken nothing', async () => {
  const [real] = SHOUT.criteria as any[];
  const criteria = [{ text: 'It works', check: 'node --test test/index.test.js' }, real];
  const advice = {
    changes: [{ unit: 'shout', criterion: 'c1', text: 'Empty text stays empty', check: real.check }],
    additions: [{ unit: 'shout', text: 'It sounds loud', forPerson: true }],
  };
  const weakening = { changes: [{ unit: 'shout', criterion: 'c2', guard: 'true' }] };
  const hollow = { changes: [{ unit: 'shout', criterion: 'c1', check: 'true' }] };
  const { muster, planner } = await plannedProject(planOf({ ...SHOUT, criteria }), {
    auditor: ({ earlier }) => [weakening, hollow, advice][earlier],
  });
  await muster.data('start', briefFor(SHOUT));
  expect((await muster.json('audit')).error.code).toBe('plan-not-passed');
  await muster.data('verify');
  const { status, units } = await muster.data('audit');
  expect(planner.promptsOf('auditor')[0].match(/"passesAlready": true/g)).toHaveLength(1);
  expect(status).toBe('ready');
  expect(units[0].criteria).toMatchObject([
    { text: 'Empty text stays empty', commands: [{ command: real.check }] },
    { commands: [{ kind: 'check', command: real.check }] },
    { text: 'It sounds loud', owner: 'person' },
  ]);
});

test('a planner that cannot plan, fails or is interrupted says how to go on', async () => {
  const replies = [{ cannotPlan: 'There is no parser here.' }, { sh: 'exit 3' }, new Promise(() => {})];
  const { muster, planner } = await plannedProject(planOf(SHOUT), { planner: ({ earlier }) => replies[earlier] });
  expect((await muster.json('start', 'Fix the parser')).error.message).toContain('There is no parser here.');
  const { id } = await muster.data('brief', 'show');
  expect((await muster.json('capture')).error).toMatchObject({
    code: 'planner-failed',
    hints: [`muster capture ${id}`],
  });
  const { child, ended } = muster.start(['capture', '--json']);
  await vi.waitFor(() => expect(planner.calls).toHaveLength(3), { timeout: 60_000 });
  child.kill('SIGINT');
  expect((await ended).error).toMatchObject({ code: 'interrupted', hints: [`muster capture ${id}`] });
  expect((await muster.data('brief', 'show')).spend.calls).toBe(3);
});
