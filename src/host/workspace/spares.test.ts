import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitFiles, git, scratchDir, scratchRepository, writeFiles } from '../../../test/support/scratch.ts';
import { outputOf, scratchWorkshop } from '../../../test/support/scratch-workshop.ts';

const FILES = {
  '.gitignore': 'node_modules\ndist',
  'src/a': 'one\n',
  'src/old/b': 'b\n',
  'lib/b': 'c\n',
  'lock.lock': '1',
};
const SETUP =
  'mkdir -p node_modules/a node_modules/b node_modules/empty; echo a > node_modules/a/x; cat lock.lock > node_modules/b/x';
const CONTENTS = `find . -path ./.git -prune -o -printf '%p %y %m %l\\n' -type f -exec cat {} \\; ; git status -s; git log --format=%H; ls .git/hooks || :`;
const ordered = (text: string) => text.split('\n').sort();

async function project(files: Record<string, string> = FILES, setup: string | undefined = SETUP) {
  const repository = scratchRepository(files);
  const { open } = await scratchWorkshop(repository, { config: setup ? { setup } : {} });
  async function visit(script: string) {
    const workspace = await open();
    const output = await outputOf(workspace, script);
    await workspace.close();
    return { output, dir: workspace.dir };
  }
  return { repository, open, visit };
}

test('whatever one user of a folder does, the next finds what a new folder would hold', async () => {
  const { visit } = await project();
  const clean = ordered((await visit(CONTENTS)).output);
  const keepingTime = (file: string, text: string) =>
    `cp -p ${file} $TMPDIR/was; echo ${text} > ${file}; touch -r $TMPDIR/was ${file}`;
  for (const mischief of [
    keepingTime('src/a', 'two'),
    keepingTime('node_modules/a/x', 'z'),
    'rm src/a node_modules/a/x',
    'rmdir node_modules/empty',
    'mkdir dist node_modules/.cache src/none; touch dist/a node_modules/.cache/a new; mkfifo src/pipe',
    'mv src/old src/.git',
    'mv src/old dist',
    'mv src/old x; mv lib src/old; mv x lib',
    'cd node_modules; mv a c; mv b a; mv c b',
    'rm -r lib; ln -s src/old lib',
    'mv node_modules dist; ln -s dist node_modules',
    'chmod +x src/a; chmod 711 lib',
    'git init -q src; mkdir .git/hooks; touch .git/hooks/pre-commit; git commit -q --allow-empty -m Mine',
    'echo "* text eol=crlf" > .gitattributes; rm src/a',
  ]) {
    await visit(mischief);
    expect(ordered((await visit(CONTENTS)).output), mischief).toEqual(clean);
  }
});

test('untouched files and packages are not written again, and the rest follows the new tree', async () => {
  const { visit, repository } = await project();
  const stamps = 'stat -c %z lib/b node_modules/a/x';
  const first = await visit(`${stamps}; mkdir node_modules/.cache; touch node_modules/.cache/a`);
  commitFiles(repository.root, { 'src/a': 'two\n', 'src/old/b': null });
  expect(await visit(stamps)).toEqual(first);
  expect((await visit('ls src; cat src/a')).output).toBe('a\ntwo');

  commitFiles(repository.root, { 'lock.lock': '2' });
  expect((await visit('cat node_modules/b/x')).output).toBe('2');
  commitFiles(repository.root, { '.gitattributes': 'lib/* text eol=crlf' });
  expect((await visit('wc -c < lib/b')).output).toBe('3');
});

test('a link in place of the folder that held packages is not followed', async () => {
  const setup = 'test -L lib || mkdir -p lib/node_modules/a';
  const { visit, repository } = await project(FILES, setup);
  await visit(':');
  const outside = scratchDir();
  writeFiles(outside, { 'node_modules/kept': '' });
  git(repository.root, 'rm', '-rq', 'lib');
  symlinkSync(outside, join(repository.root, 'lib'));
  commitFiles(repository.root, { 'lock.lock': '2' });
  await visit(':');
  expect(existsSync(join(outside, 'node_modules/kept'))).toBe(true);
});

test('a large tree is used again with no set-up, and a snapshot holds only the new work', async () => {
  const many = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`src/file-${n}`, `${n}`]));
  const { visit, open, repository } = await project(many, '');
  const { dir } = await visit('echo first > src/file-1; touch left');
  const workspace = await open();
  await outputOf(workspace, 'echo second > src/file-2');
  const changed = git(repository.root, 'diff', '--name-only', 'HEAD', await workspace.snapshot());
  expect([workspace.dir, changed]).toEqual([dir, 'src/file-2']);
});
