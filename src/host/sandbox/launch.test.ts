import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchDir } from '../../../test/support/scratch.ts';
import { ISOLATION } from './bubblewrap.ts';
import { startConfined } from './launch.ts';

function launch(hiddenAt: (attempt: number) => string[]) {
  let attempt = 0;
  const plan = () => ({
    argv: ['bwrap', ...ISOLATION, ...hiddenAt(attempt++).flatMap((path) => ['--tmpfs', path]), 'cat'],
    launcher: true,
  });
  const spec = { argv: ['cat'], cwd: '/', input: { text: 'ran' }, timeoutMs: 60_000 };
  return startConfined(plan, spec, { PATH: process.env.PATH }).result;
}

test('a folder that goes away while the sandbox starts does not fail the program', async () => {
  const gone = join(scratchDir(), 'gone');
  expect(await launch((attempt) => (attempt === 0 ? [gone] : []))).toMatchObject({ exitCode: 0, tail: 'ran' });
  expect(await launch(() => [gone])).toMatchObject({ exitCode: 1, tail: expect.stringContaining(gone) });
});
