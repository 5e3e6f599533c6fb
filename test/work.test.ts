import { expect, test } from 'vitest';
import { scratchProject } from './support/muster.ts';

test('every ending has its exit code, and with --json one document and nothing else', async () => {
  const muster = await scratchProject();
  const { id } = await muster.data('work', 'add', 'Ship', '--criteria', 'Looks right', '--owner', 'c1 person');
  const endings: [string[], number, string?][] = [
    [['work', 'list'], 0],
    [['work', 'add', '--help'], 0],
    [['work', 'show', 'w-none'], 1, 'not-found'],
    [['work', 'done', id, '--report', 'Done'], 1, 'uncovered'],
    [['work', 'add'], 2, 'usage'],
    [['work', 'add', 'Ship', '--critera', 'x'], 2, 'usage'],
    [['work', 'ad'], 2, 'usage'],
    [['work', 'cover', id, '--criterion', 'c1', '--why', 'Fine'], 3, 'needs-owner'],
  ];
  for (const [args, exit, code] of endings) {
    const { stdout, stderr, ...result } = await muster.json(...args);
    const { ok, error } = JSON.parse(stdout);
    expect({ exit: result.exit, ok, code: error?.code, stderr }, args.join(' ')).toEqual({
      exit,
      ok: exit === 0,
      code,
      stderr: '',
    });
    if (error) expect(error.hints[0]).toMatch(/^muster /);
  }
  const dashed = await muster.call(['work', 'add', '--json', '--', '--force']);
  expect(dashed.data).toMatchObject({ outcome: '--force', undo: expect.stringMatching(/^muster undo e-/) });
  expect(await muster.call(['work', 'show', 'w-none'])).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('Try: muster work list'),
  });
});
