import { expect, test } from 'vitest';
import { building, countdownProject } from './support/countdown-project.ts';
import { leftovers } from './support/shell-project.ts';

const wordsOf = (command: string) => command.split(' ').slice(1);

test('drive counts a measure down to its target, and is trusted as far as its results go', async () => {
  const { muster, planner, owner } = await countdownProject(
    ['a', 'b', 'c', 'd', 'e'],
    [['a', 'b'], ['c'], ['d'], ['d', 'e']],
    {
      // It makes the same mistake in every first attempt, until a lesson tells it not to.
      worker: ({ prompt }) =>
        building(prompt, /## (Lessons|Why it was sent back)/.test(prompt) ? {} : { says: 'oops' }),
    },
  );
  async function drivesToTheGate(value: number) {
    const before = muster.git('rev-parse', 'main');
    const { exit, data, text } = await muster.json('drive');
    expect({ exit, ...data }, text).toMatchObject({ exit: 3, stop: 'owner', progress: { value } });
    expect(muster.git('rev-parse', 'main')).toBe(before);
    await owner(...wordsOf(data.next));
  }

  await drivesToTheGate(5);
  const [lesson] = (await muster.data('knowledge', 'list')).items;
  expect(lesson).toMatchObject({ status: 'accepted', writer: 'Muster', scope: 'worker', cites: { length: 2 } });

  await drivesToTheGate(3);
  expect(planner.promptsOf('supervisor').at(-1)).toContain('c\nd\ne\n3\n');
  const given = planner.promptsOf('worker').map((prompt) => prompt.includes(lesson.summary));
  expect(given).toEqual([false, false, false, false, true]);
  expect((await muster.data('knowledge', 'show', lesson.id)).effect).toEqual({ attempts: 1, passed: 1, refused: 0 });
  expect((await muster.data('inbox')).items).toMatchObject([{ kind: 'widening' }]);
  expect(await owner('trust', 'widen')).toMatchObject({ level: 'execute', wins: [] });

  const alone = await muster.json('drive', '--briefs', '1');
  expect(alone.exit, alone.text).toBe(1);
  expect(alone.data).toMatchObject({ stop: 'budget', briefs: [{ status: 'done', from: 2, to: 1 }] });

  muster.git('revert', '--no-edit', 'main');
  await drivesToTheGate(2);
  expect(planner.promptsOf('supervisor').at(-1)).toContain('Its delivery was reverted.');
  expect(await muster.data('trust')).toMatchObject({ level: 'execute_with_approval', wins: { length: 2 } });
  expect(await muster.data('drive')).toMatchObject({ stop: 'target', progress: { value: 0, start: 5, percent: 100 } });
  expect(leftovers(muster)).toEqual([]);
});

test('a five-unit brief with no surprises asks the owner exactly once', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  const { muster, planner } = await countdownProject(names, [], {}, { review: true });
  const brief = names.map((name) => `Add ${name}.`).join(' ');
  const { exit, text } = await muster.call(['go', brief, '--ideate'], { terminal: true, input: 'y\n' });
  expect(exit, text).toBe(0);
  expect(text.match(/(\d units to main)?\? \[.*?\]/g)).toEqual(['5 units to main? [y/N]']);
  expect(muster.git('ls-tree', '--name-only', 'main:todo')).toBe('.keep');
  expect(planner.roles()).not.toContain('supervisor');
});

test('an owner who starts drive has not signed for its briefs, and a no is passed on to the supervisor', async () => {
  const { muster, planner, owner } = await countdownProject(['a'], [['a']]);
  await muster.data('trust', 'narrow', '--to', 'suggest');
  const { exit, data, text } = await muster.asOwner('drive');
  expect({ exit, stop: data.stop, roles: planner.roles() }, text).toEqual({
    exit: 3,
    stop: 'owner',
    roles: ['supervisor'],
  });

  await owner('reject', data.briefs[0].id, '--why', 'Not before the release');
  const after = await muster.json('drive');
  expect(planner.promptsOf('supervisor')[1]).toMatch(/"refused".*Not before the release/s);
  expect(after).toMatchObject({ exit: 1, data: { stop: 'stalled', message: expect.stringContaining('a designer') } });
});

test('drive stops at its dollars, goes on with the same brief, and stops when the measure stalls', async () => {
  const { muster, planner, owner } = await countdownProject(['a'], [['x'], ['y']]);
  const poor = await muster.json('drive', '--usd', '1');
  expect(poor.data, poor.text).toMatchObject({
    stop: 'budget',
    message: 'Its $1 is spent.',
    spend: { usd: 1, calls: 1 },
  });

  const resumed = await muster.json('drive');
  expect(resumed.data.briefs).toMatchObject([{ id: poor.data.briefs[0].id, status: 'proven' }]);
  await owner(...wordsOf(resumed.data.next));
  const stalled = await muster.json('drive', '--patience', '1');
  expect(stalled).toMatchObject({ exit: 1, data: { stop: 'stalled', next: 'muster drive' } });
  expect(planner.promptsOf('supervisor')).toHaveLength(1);
});

test('drive goes on past a brief that fails, but not past a blocked worker', async () => {
  const blocked = { status: 'blocked', summary: 'Which licence applies?' };
  const worker = ({ prompt }) =>
    /^Add a$/m.test(prompt)
      ? building(prompt, { says: 'oops' })
      : { sh: `echo '${JSON.stringify(blocked)}' > "$MUSTER_RESULT"` };
  const { muster, planner } = await countdownProject(
    ['a', 'b'],
    [['a'], ['b']],
    { worker },
    { attempts: 1, supervise: false },
  );
  const { exit, data, text } = await muster.json('drive');
  expect({ exit, ...data }, text).toMatchObject({
    exit: 3,
    stop: 'owner',
    message: expect.stringContaining(blocked.summary),
  });
  expect(planner.promptsOf('supervisor')[1]).toContain('1 attempt did not pass');
});
