import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { commitFiles, git, scratchDir, scratchRepository, writeFiles } from '../../../test/support/scratch.ts';
import { changesBetween, diffStat, patchBetween } from './diff.ts';
import { commitTree, isAncestor, listFiles, mergeBase, readBlob, resolveCommit, setRef, treeOf } from './objects.ts';
import { git as run } from './run.ts';

afterEach(() => vi.unstubAllEnvs());

test('reads commits, trees and files, whatever their names', async () => {
  const repository = scratchRepository({ '-rf': 'dash', 'naïve 文件.txt': 'a\r\n', 'line\nbreak\t*': '' });
  const first = git(repository.root, 'rev-parse', 'HEAD');
  const second = commitFiles(repository.root, { 'dir/b': 'b' });

  expect(await listFiles(repository, first)).toEqual(['-rf', 'line\nbreak\t*', 'naïve 文件.txt']);
  expect(await readBlob(repository, second, 'naïve 文件.txt')).toBe('a\r\n');
  expect([await readBlob(repository, first, 'dir/b'), await readBlob(repository, second, 'dir')]).toEqual([
    undefined,
    undefined,
  ]);
  await expect(readBlob(repository, 'nowhere', 'a')).rejects.toMatchObject({ code: 'git-failed' });
  for (const rev of ['nowhere', '--all', '0'.repeat(40)]) expect(await resolveCommit(repository, rev)).toBeUndefined();
  expect([await isAncestor(repository, first, second), await isAncestor(repository, second, first)]).toEqual([
    true,
    false,
  ]);
  expect(await mergeBase(repository, first, second)).toBe(first);
});

test('inherited git variables and hooks have no effect', async () => {
  const repository = scratchRepository({ a: '' });
  const other = scratchRepository({ b: '' });
  const witness = join(scratchDir(), 'ran');
  writeFiles(repository.gitDir, { 'hooks/reference-transaction': `#!/bin/sh\ntouch ${witness}` });
  chmodSync(join(repository.gitDir, 'hooks/reference-transaction'), 0o755);
  git(repository.root, 'config', 'core.fsmonitor', `touch ${witness}; :`);
  vi.stubEnv('GIT_DIR', other.gitDir);
  vi.stubEnv('GIT_INDEX_FILE', join(other.gitDir, 'index'));

  expect(await run(repository, ['ls-files'])).toBe('a\n');
  await run(repository, ['status']);
  await setRef(repository, 'refs/muster/kept', 'HEAD');
  expect(await resolveCommit(repository, 'refs/muster/kept')).toBe(git(repository.root, 'rev-parse', 'HEAD'));
  await setRef(repository, 'refs/muster/kept', null);
  expect(await resolveCommit(repository, 'refs/muster/kept')).toBeUndefined();
  expect(existsSync(witness)).toBe(false);
});

test('an internal commit depends on its input alone', async () => {
  const repository = scratchRepository({ a: '' });
  const input = { tree: await treeOf(repository, 'HEAD'), parent: 'HEAD', message: '-n $(x)' };
  const first = await commitTree(repository, input);
  git(repository.root, 'config', '--remove-section', 'user');
  git(repository.root, 'config', 'commit.gpgsign', 'true');
  vi.stubEnv('GIT_AUTHOR_DATE', '2020-02-02T00:00:00Z');
  vi.stubEnv('TZ', 'Asia/Tokyo');
  expect(await commitTree(repository, input)).toBe(first);
  expect(git(repository.root, 'log', '-1', '--format=%an %s', first)).toBe('Muster -n $(x)');
});

test('diffs name both sides of a rename, take paths literally and run no diff program', async () => {
  const repository = scratchRepository({ old: 'same\n', '*': '1\n', z: '1\n', '.gitattributes': '* diff=mine' });
  const from = git(repository.root, 'rev-parse', 'HEAD');
  const to = commitFiles(repository.root, { old: null, 'né w': 'same\n', '*': '2\n3\n', z: Buffer.from([0, 1]) });
  for (const key of ['command', 'textconv']) git(repository.root, 'config', `diff.mine.${key}`, 'false');

  expect(await changesBetween(repository, from, to)).toEqual([
    { path: '*', status: 'modified' },
    { path: 'né w', status: 'added' },
    { path: 'old', status: 'deleted' },
    { path: 'z', status: 'modified' },
  ]);
  expect(await diffStat(repository, from, to)).toEqual({ files: 4, added: 3, removed: 2 });
  const patch = await patchBetween(repository, from, to, { paths: ['*'] });
  expect(patch.match(/^diff .*|^[-+]\d$/gm)).toEqual(['diff --git a/* b/*', '-1', '+2', '+3']);
  const many = ['*', ...Array.from({ length: 20_000 }, (_, n) => `${'long'.repeat(40)}/${n}`)];
  expect(await patchBetween(repository, from, to, { paths: many })).toBe(patch);
  expect(await patchBetween(repository, from, to, { paths: [] })).toBe('');
  expect(await patchBetween(repository, from, to, { maxBytes: 4 })).toBe(
    'diff\n[The patch is cut here, after 4 bytes.]\n',
  );
});
