import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitFiles, git, scratchDir, scratchRepository } from '../../../test/support/scratch.ts';
import { listFiles, readBlob } from './objects.ts';
import { applyChange, overlayTree } from './trees.ts';

type Files = Record<string, string | null>;

function fork(start: Record<string, string>, ours: Files, theirs: Files) {
  const repository = scratchRepository(start);
  const base = git(repository.root, 'rev-parse', 'HEAD');
  const commit = commitFiles(repository.root, theirs);
  git(repository.root, 'reset', '-q', '--hard', base);
  const onto = commitFiles(repository.root, ours);
  async function filesOf(tree: string) {
    const paths = await listFiles(repository, tree);
    return Object.fromEntries(
      await Promise.all(paths.map(async (path) => [path, await readBlob(repository, tree, path)])),
    );
  }
  async function apply() {
    const { tree, conflicts } = await applyChange(repository, { onto, base, commit });
    return { files: await filesOf(tree), conflicts };
  }
  return { repository, base, onto, commit, filesOf, apply };
}

const lines = (first: string, last: string) => `${first}\n${'middle of the file\n'.repeat(10)}${last}\n`;

test('an overlay takes, removes and replaces only the named paths', async () => {
  const { repository, base, commit, filesOf } = fork(
    { a: '1', b: '1', c: '1', d: '1' },
    {},
    { a: '2', b: null, c: '2', d: null, 'd/é': '2' },
  );
  const tree = await overlayTree(repository, { onto: base, from: commit, paths: ['a', 'b', 'd/é', 'never'] });
  expect(await filesOf(tree)).toEqual({ a: '2', c: '1', 'd/é': '2' });
  expect(git(repository.root, 'status', '--short')).toBe('');
});

test('changes to different parts of a file are merged', async () => {
  const { apply } = fork({ a: lines('1', '1') }, { a: lines('2', '1') }, { a: lines('1', '3'), b: 'new' });
  expect(await apply()).toEqual({ files: { a: lines('2', '3'), b: 'new' }, conflicts: [] });
});

test('only what changed since the given base is applied', async () => {
  const { repository, onto, commit: base, filesOf } = fork({ a: '' }, { ours: '' }, { earlier: '' });
  git(repository.root, 'reset', '-q', '--hard', base);
  const commit = commitFiles(repository.root, { later: '' });
  expect(await filesOf((await applyChange(repository, { onto, base, commit })).tree)).toEqual({
    a: '',
    ours: '',
    later: '',
  });
});

test.each<[string, Files, Files, string[]]>([
  ['both edit a line', { a: lines('2', '1') }, { a: lines('3', '1') }, ['a']],
  ['one edits what the other removed', { a: null }, { a: lines('3', '1') }, ['a']],
  ['a file meets a folder', { d: 'file' }, { 'd/inner': '' }, ['d']],
  ['a renamed file was edited', { a: lines('2', '1') }, { a: null, b: lines('3', '1') }, ['a', 'b']],
])('when %s, the path keeps our version and the rest is applied', async (_, ours, theirs, conflicts) => {
  const { apply, filesOf, onto } = fork({ a: lines('1', '1') }, ours, { ...theirs, rest: 'applied' });
  expect(await apply()).toEqual({ files: { ...(await filesOf(onto)), rest: 'applied' }, conflicts });
});

test('a custom merge driver is not run', async () => {
  const witness = join(scratchDir(), 'ran');
  const { repository, apply } = fork(
    { '.gitattributes': 'a merge=mine', a: lines('1', '1') },
    { a: lines('2', '1') },
    { a: lines('1', '3') },
  );
  git(repository.root, 'config', 'merge.mine.driver', `touch ${witness}`);
  expect((await apply()).files.a).toBe(lines('2', '3'));
  expect(existsSync(witness)).toBe(false);
});
