import { chmodSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { git, scratchDir, scratchRepository, writeFiles } from '../../../test/support/scratch.ts';
import { inspectCheckout, requireIdentity } from './checkout.ts';

beforeEach(() => {
  vi.stubEnv('GIT_CONFIG_GLOBAL', '/dev/null').stubEnv('GIT_CONFIG_NOSYSTEM', '1').stubEnv('EMAIL', undefined);
  for (const name of ['AUTHOR_NAME', 'AUTHOR_EMAIL', 'COMMITTER_NAME', 'COMMITTER_EMAIL'])
    vi.stubEnv(`GIT_${name}`, undefined);
});
afterEach(() => vi.unstubAllEnvs());

test("lists uncommitted work without writing the owner's index", async () => {
  const repository = scratchRepository({ touched: '', 'ed ité': '', '.gitignore': 'ignored' });
  writeFiles(repository.root, { 'ed ité': 'x', new: '', ignored: '' });
  utimesSync(join(repository.root, 'touched'), 1, 1);
  const index = readFileSync(join(repository.gitDir, 'index'));

  const commit = git(repository.root, 'rev-parse', 'HEAD');
  expect(await inspectCheckout(repository)).toEqual({ branch: 'main', commit, uncommitted: ['ed ité', 'new'] });
  expect(readFileSync(join(repository.gitDir, 'index'))).toEqual(index);
});

test('a linked worktree has its own branch', async () => {
  const { root: main, gitDir } = scratchRepository({ a: '' });
  const root = join(scratchDir(), 'linked');
  git(main, 'worktree', 'add', '-q', '-b', 'feature/x', root);
  expect(await inspectCheckout({ root, gitDir })).toMatchObject({ branch: 'feature/x', uncommitted: [] });
});

test('no commits, a detached HEAD, a missing LFS filter and an old git are each named', async () => {
  const detached = scratchRepository({ a: '' });
  git(detached.root, 'switch', '-q', '--detach');
  const lfs = scratchRepository({ '.gitattributes': '*.bin filter=lfs', 'a.bin': 'pointer' });
  const refusal = (code: string, hint: string) => ({
    code,
    hints: expect.arrayContaining([expect.stringContaining(hint)]),
  });

  await expect(inspectCheckout(scratchRepository())).rejects.toMatchObject(refusal('no-commits', 'git commit'));
  await expect(inspectCheckout(detached)).rejects.toMatchObject(refusal('detached-head', 'git switch'));
  await expect(inspectCheckout(lfs)).rejects.toMatchObject(refusal('lfs-missing', 'git lfs install'));
  expect((await inspectCheckout(scratchRepository({ '.gitattributes': '*.bin filter=lfs' }))).branch).toBe('main');

  const bin = scratchDir();
  writeFiles(bin, { git: '#!/bin/sh\necho git version 2.34.1' });
  chmodSync(join(bin, 'git'), 0o755);
  vi.stubEnv('PATH', bin);
  await expect(inspectCheckout(lfs)).rejects.toMatchObject(refusal('git-too-old', 'install git'));
});

test('a missing identity is refused with the commands that set one', async () => {
  const repository = scratchRepository({ a: '' });
  await requireIdentity(repository);
  git(repository.root, 'config', '--unset', 'user.email');
  await expect(requireIdentity(repository)).rejects.toMatchObject({ code: 'no-git-identity' });
});
