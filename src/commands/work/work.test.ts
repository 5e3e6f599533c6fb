import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandsOn } from '../../../test/support/command-bench.ts';
import { ledgerBench } from '../../../test/support/ledger-bench.ts';
import { scratchRepository } from '../../../test/support/scratch.ts';
import { unitAdded } from '../../domain/work/events.ts';

async function setUp() {
  const bench = await ledgerBench(scratchRepository({ 'README.md': 'A project.\n' }).root);
  const agent = commandsOn(bench);
  return {
    ...agent,
    bench,
    owner: commandsOn(bench, 'person'),
    add: (...args: string[]) => agent.id('work', 'add', 'Ship', ...args),
    states: async (id: string) => (await agent.data('work', 'show', id)).criteria.map(({ state }: any) => state),
    waiting: async () => (await agent.data('status')).waiting,
  };
}
const TWO = ['--criteria', 'First', '--criteria', 'Second'];
const cover = (id: string, criterion: string) => ['work', 'cover', id, '--criterion', criterion, '--why', 'Seen'];

test('a blocked criterion leaves its unit as it is, and covering it ends the wait', async () => {
  const { add, data, json, states, waiting, text, refused } = await setUp();
  const id = await add(...TWO);
  await data('work', 'start', id);
  expect((await data('work', 'block', id, '--criterion', 'c1', '--on', 'decision', '--why', 'Which?')).status).toBe(
    'active',
  );
  expect([await states(id), await waiting()]).toEqual([['blocked', 'open'], 1]);
  expect(await text('context')).toContain(`muster answer ${id}`);

  const { error } = await json('work', 'done', id, '--report', 'Done');
  for (const line of error.message.split('\n').slice(1)) expect(await text('work', 'show', id)).toContain(line);
  expect(error.hints[0]).toContain('--criterion c2');
  await data(...cover(id, 'c1'));
  expect([await states(id), await waiting()]).toEqual([['claimed', 'open'], 0]);
  expect(await refused('work', 'block', id, '--criterion', 'c1', '--on', 'external')).toBe('already-covered');
  expect(await refused('work', 'unblock', id)).toBe('not-blocked');
});

test("a person's criterion waits on the owner once accepted, and only they cover it", async () => {
  const { id: idOf, data, json, owner, states, waiting, refused } = await setUp();
  const id = await idOf('work', 'propose', 'Ship', ...TWO, '--owner', 'c1 person', '--owner', 'c2 person');
  expect(await waiting()).toBe(1);
  await data('work', 'accept', id);
  expect(await waiting()).toBe(2);
  expect(await json(...cover(id, 'c1'))).toMatchObject({
    exit: 3,
    error: { hints: [`muster work cover ${id} --criterion c1 --why Seen`] },
  });
  await owner.data(...cover(id, 'c1'));
  expect([await states(id), await waiting()]).toEqual([['confirmed', 'open'], 1]);
  await data('work', 'retire', id, '--why', 'No');
  expect(await waiting()).toBe(0);
  for (const flags of [['c1 agent'], ['c3 person'], ['person'], ['c1 person', '--owner', 'c1 person']])
    expect(await refused('work', 'add', 'Ship', ...TWO, '--owner', ...flags)).toBe('usage');
});

test('undoing a declaration renumbers those after it, and coverage follows its criterion', async () => {
  const { add, data, refused } = await setUp();
  const id = await add('--criteria', 'First');
  const second = await data('work', 'criteria', 'add', id, 'Second');
  const third = await data('work', 'criteria', 'add', id, 'Third');
  await data(...cover(id, 'c3'));
  expect(await refused('undo', third.events[0])).toBe('has-dependents');
  await data('undo', second.events[0]);
  expect((await data('work', 'show', id)).criteria.map(({ line }: any) => line)).toEqual([
    'c1 [open] First',
    'c2 [claimed] Third',
  ]);
});

test('after a start an agent can tighten the terms and only the owner loosen them', async () => {
  const { add, data, refused, owner, states } = await setUp();
  const id = await add('--criteria', 'First', '--check', 'c1 test -f a');
  await data('work', 'criteria', 'set', id, 'c1', '--check', 'test -f b');
  const declared = await data('work', 'criteria', 'add', id, 'Second');
  const started = await data('work', 'start', id);
  await data('work', 'criteria', 'set', id, 'c1', '--guard', 'test -f c');
  await data('work', 'release', id);
  const loosenings = [
    ['work', 'criteria', 'set', id, 'c1', '--check', 'true'],
    ['work', 'criteria', 'set', id, 'c1', '--text', 'Anything'],
    ['work', 'allow', id, 'test/**'],
    ['undo', declared.events[0]],
    cover(id, 'c1'),
  ];
  for (const args of loosenings) expect(await refused(...args), args.join(' ')).toBe('needs-owner');
  expect(await refused('undo', started.events[0])).toBeDefined();
  await owner.data(...cover(id, 'c1'));
  expect(await states(id)).toEqual(['waived', 'open']);
});

test('a cycle is refused with its path, and a unit is ready once those before it are closed', async () => {
  const { add, json, data, refused } = await setUp();
  const a = await add();
  const b = await add('--after', a);
  const c = await add('--after', b);
  expect((await json('work', 'link', a, '--after', c)).error).toMatchObject({
    code: 'cycle',
    message: expect.stringContaining([a, c, b, a].join(' → ')),
  });
  expect([await refused('work', 'link', a, '--after', a), await refused('work', 'start', b)]).toEqual([
    'cycle',
    'waiting',
  ]);
  await data('work', 'done', a, '--report', 'Done');
  expect((await data('work', 'list', '--ready')).items).toMatchObject([{ id: b }]);
});

test('a unique beginning of an id is enough, and lists page without gaps', async () => {
  const { bench, data, refused } = await setUp();
  const ids = ['w-aa1', 'w-aa2', 'w-ab1', 'w-b11', 'w-c11'];
  await bench.agent(ids.map((id) => unitAdded(id, { outcome: id, criteria: [] })));
  for (const typed of ['w-ab', 'ab', 'W-AB1']) expect((await data('work', 'show', typed)).id).toBe('w-ab1');
  expect(await Promise.all(['aa', 'w-', '%', 'w-_'].map((typed) => refused('work', 'show', typed)))).toEqual([
    'ambiguous-id',
    'ambiguous-id',
    'not-found',
    'not-found',
  ]);

  const seen = [];
  for (let command = 'muster work list --limit 2'; command; ) {
    const { items, total, more } = await data(...command.split(' ').slice(1));
    seen.push(...items.map(({ id }: any) => id));
    expect(total).toBe(5);
    command = more;
  }
  expect(seen).toEqual(ids);
  for (const limit of ['0', '-1', 'many', '1.5']) expect(await refused('work', 'list', '--limit', limit)).toBe('usage');
});

test.each([
  '- a list item',
  '-5 degrees',
  `it's "quoted" $(echo x) \`y\``,
  '\x1b[2Jwiped\x07\u202e\u009b',
  'two\nlines',
  '{{id}} <b>',
])('the text %j is kept as given, and shown harmlessly', async (words) => {
  const { id: idOf, data, text } = await setUp();
  const id = await idOf('work', 'add', words, '--criteria', words);
  await data('work', 'report', id, words);
  expect(await data('work', 'show', id)).toMatchObject({
    outcome: words,
    criteria: [{ text: words }],
    report: { text: words },
  });
  for (const command of [
    ['work', 'show', id, '--history'],
    ['work', 'list'],
    ['context'],
    ['status'],
    ['search', words],
    ['show', id, '--json'],
  ])
    expect(await text(...command)).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
});

test('unblock needs no criterion when only one waits', async () => {
  const { add, data, states, refused } = await setUp();
  const id = await add(...TWO);
  for (const criterion of ['c1', 'c2']) await data('work', 'block', id, '--criterion', criterion, '--on', 'external');
  expect(await refused('work', 'unblock', id)).toBe('not-blocked');
  await data('work', 'unblock', id, '--criterion', 'c1');
  await data('work', 'unblock', id);
  expect(await states(id)).toEqual(['open', 'open']);
});

test('the hint of a refused done is never to waive a check', async () => {
  const { add, data, json } = await setUp();
  const id = await add(...TWO, '--check', 'c1 sh test.sh', '--owner', 'c2 person');
  await data('work', 'start', id);
  await data('work', 'block', id, '--criterion', 'c2', '--on', 'external');
  expect((await json('work', 'done', id)).error).toMatchObject({
    message: expect.stringContaining('Only the owner can cover c2.'),
    hints: [expect.stringContaining('--criterion c2')],
  });
  await data('work', 'block', id, '--criterion', 'c1', '--on', 'external');
  expect((await json('work', 'done', id)).error.hints).toEqual([`muster work unblock ${id} --criterion c1`]);
});

test('a refused holdout is not kept, unless another unit has it', async () => {
  const { add, bench, refused } = await setUp();
  await add(...TWO, '--holdout', 'c1 sh old.sh');
  const holdouts = ['--holdout', 'c1 sh old.sh', '--holdout', 'c2 sh new.sh'];
  expect(await refused('work', 'add', 'Ship', ...TWO, ...holdouts, '--after', 'w-none')).toBe('not-found');
  expect(readdirSync(join((await bench.read()).dir, 'holdouts'))).toHaveLength(1);
});

test('earlier reports are found by search', async () => {
  const { add, data } = await setUp();
  const id = await add();
  await data('work', 'report', id, 'The walrus is flaky');
  await data('work', 'report', id, 'Halfway');
  await data('work', 'done', id, '--report', 'Finished');
  for (const word of ['walrus', 'halfway', 'finished'])
    expect((await data('search', word)).items).toMatchObject([{ id }]);
});

test('every refusal has a hint, and commands are found as people spell them', async () => {
  const { json, data } = await setUp();
  expect((await json('work', 'import', 'nowhere.jsonl')).error.hints).toEqual(['muster work import --help']);
  expect(await data('work', '--json', 'list')).toMatchObject({ total: 0 });
  expect(await data('inbox', 'list')).toMatchObject({ total: 0 });
  expect(await data('trust', 'show')).toMatchObject({ level: 'execute_with_approval' });
  expect((await json('sync', 'list')).exit).toBe(2);
  expect((await json('decision', 'show', 'd-1')).error.message).toContain('Did you mean "muster show"?');
});
