import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitFiles, git, scratchDir, scratchRepository, writeFiles } from '../../../test/support/scratch.ts';
import { outputOf, scratchWorkshop } from '../../../test/support/scratch-workshop.ts';
import { changesBetween } from '../git/diff.ts';
import { readBlob } from '../git/objects.ts';

async function changesAfter(script: string, repository: any, options = {}) {
  const workspace = await (await scratchWorkshop(repository, options)).open();
  await outputOf(workspace, `set -e; ${script}`);
  const tree = await workspace.snapshot();
  const changes = (await changesBetween(repository, 'HEAD', tree)).map(({ status, path }) => `${status} ${path}`);
  return { changes, read: (path: string) => readBlob(repository, tree, path) };
}

test('holds every kind of change, under any name', async () => {
  const repository = scratchRepository(
    { same: '1', edit: '1', gone: '', run: '', file: '', 'dir/x': '', 'linked/x': '' },
    join(scratchDir(), "my 项目's é"),
  );
  const script = `printf 2 > edit; rm gone; chmod +x run; rm file; mkdir file; touch file/in; rm -r dir; touch dir
    rm -r linked; ln -s /etc linked; touch -- '-ü 文 *' 'a
b'`;
  expect((await changesAfter(script, repository)).changes.sort()).toEqual([
    ...['added -ü 文 *', 'added a\nb', 'added dir', 'added file/in', 'added linked'],
    ...['deleted dir/x', 'deleted file', 'deleted gone', 'deleted linked/x', 'modified edit', 'modified run'],
  ]);
});

test('leaves out ignored files, litter and copied files, even once they are no longer ignored', async () => {
  const home = scratchDir();
  writeFiles(home, { '.config/git/ignore': '*.global' });
  const repository = scratchRepository({ '.gitignore': '.env*\nconfig\n' });
  writeFiles(repository.root, { '.env': 'A=1', '.env.other': '', 'config/a.key': '', '.git/info/exclude': '*.mine' });
  const script = `grep -q A=1 .env; test -e config/a.key; test ! -e .env.other; echo '*.log' > .gitignore; echo B=2 >> .env
    mkdir -p node_modules/x src/__pycache__ .pytest_cache target/debug
    touch a.log a.mine a.global node_modules/x/y src/__pycache__/m.pyc .pytest_cache/v target/CACHEDIR.TAG target/debug/out src/m.py; git add -f .`;
  const { changes } = await changesAfter(script, repository, { home, config: { copy: ['.env', 'config', 'absent'] } });
  expect(changes).toEqual(['modified .gitignore', 'added src/m.py']);
});

test('a node_modules that the project tracks, as a fixture, is not litter', async () => {
  const repository = scratchRepository({ 'test/node_modules/a/index.js': '' });
  const { changes } = await changesAfter('mkdir node_modules; touch node_modules/x test/node_modules/b.js', repository);
  expect(changes).toEqual(['added test/node_modules/b.js']);
});

test('leaves out what set-up made or changed, unless the worker changed it too', async () => {
  const repository = scratchRepository({ lock: '1', notes: '1', '.gitignore': 'dist' });
  const setup = 'mkdir dist gen; touch dist/out gen/a gen/b; echo 2 > lock; echo 2 > notes';
  const { changes } = await changesAfter(
    ': > .gitignore; echo 3 > notes; echo 3 > gen/b; touch gen/c; echo 2 > lock',
    repository,
    { config: { setup } },
  );
  expect(changes).toEqual(['modified .gitignore', 'added gen/b', 'added gen/c', 'modified notes']);
});

test('CRLF is kept as it is, or converted as the owner configured', async () => {
  const repository = scratchRepository({ dos: 'a\r\n', unix: 'a\n' });
  expect(await (await changesAfter('printf "b\\r\\n" >> dos', repository)).read('dos')).toBe('a\r\nb\r\n');

  git(repository.root, 'config', 'core.autocrlf', 'true');
  git(repository.root, 'config', 'core.safecrlf', 'true');
  const { changes, read } = await changesAfter('test $(wc -c < unix) = 3; touch dos; echo b >> unix', repository);
  expect([changes, await read('unix')]).toEqual([['modified unix'], 'a\nb\n']);
});

test("nothing of the worker's runs outside the sandbox, and a nested repository counts as files", async () => {
  const witness = scratchDir();
  const repository = scratchRepository();
  writeFiles(repository.root, { 'clean.sh': '#!/bin/sh\ntr a-z A-Z' });
  chmodSync(join(repository.root, 'clean.sh'), 0o755);
  commitFiles(repository.root, {});
  git(repository.root, 'config', 'filter.upper.clean', './clean.sh');
  const script = `printf '#!/bin/sh\\ntouch ${witness}/filter; cat' > clean.sh
    printf 'a filter=upper\\nb filter=theirs' > .gitattributes; echo text > a; echo text > b
    git config filter.theirs.clean 'touch ${witness}/config; cat'; git config core.fsmonitor 'touch ${witness}/monitor'
    git init -q nested; git init -q nested/deeper; touch nested/file nested/deeper/file; cp .git/config nested/.git/
    mv .git $TMPDIR/git; echo "gitdir: $TMPDIR/git" > .git`;
  const { changes, read } = await changesAfter(script, repository);

  expect(readdirSync(witness)).toEqual([]);
  expect(changes).toEqual([
    'added .gitattributes',
    'added a',
    'added b',
    'modified clean.sh',
    'added nested/deeper/file',
    'added nested/file',
  ]);
  expect([await read('a'), await read('b')]).toEqual(['TEXT\n', 'text\n']);
});
