import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitFiles, git, scratchDir, scratchRepository, writeFiles } from '../../../test/support/scratch.ts';
import { outputOf, scratchWorkshop, shell } from '../../../test/support/scratch-workshop.ts';
import { layoutOf } from './layout.ts';

describe.each(['bubblewrap', 'off'] as const)('with protection %s', (protection) => {
  test('a worker can read history and commit, and the owner sees none of it', async () => {
    const repository = scratchRepository({ 'a.txt': 'one\n' });
    git(repository.root, 'tag', '-a', '-m', 'First', 'v1');
    const refs = git(repository.root, 'for-each-ref');
    const { open } = await scratchWorkshop(repository, { protection });
    const workspace = await open();

    expect(await outputOf(workspace, 'git status --short; git describe')).toBe('v1');
    const log = await outputOf(
      workspace,
      'echo two > a.txt; git commit -qam Mine; git branch main; git log --format=%s',
    );
    expect(log).toBe('Mine\nStart');
    expect(git(repository.root, 'show', `${await workspace.snapshot()}:a.txt`)).toBe('two');
    expect(git(repository.root, 'for-each-ref')).toBe(refs);
    expect(git(repository.root, 'worktree', 'list').split('\n')).toHaveLength(1);
    expect((await workspace.start({ argv: ['no-such-program'], timeoutMs: 60_000 }).result).exitCode).toBe(127);
  });

  test('the environment holds what tools need, and no credential or way back to the checkout', async () => {
    const repository = scratchRepository({ 'a.txt': '' });
    const leftOut = {
      ANTHROPIC_API_KEY: 'made-up',
      GITHUB_TOKEN: 'made-up',
      SSH_AUTH_SOCK: '/none',
      NODE_TEST_CONTEXT: 'child',
      npm_lifecycle_event: 'test',
      npm_config_local_prefix: repository.root,
      GIT_DIR: repository.gitDir,
    };
    const kept = { LC_ALL: 'C', JAVA_HOME: '/opt/java', https_proxy: 'http://127.0.0.1:1', DATABASE_URL: 'sqlite:x' };
    const paths = {
      PATH: `${repository.root}/node_modules/.bin:${process.env.PATH}`,
      PYTHONPATH: `${repository.root}/src`,
    };
    const { open, home } = await scratchWorkshop(repository, {
      protection,
      config: { env: ['DATABASE_URL'] },
      env: { ...leftOut, ...kept, ...paths },
    });
    const workspace = await open();

    const env = JSON.parse(await outputOf(workspace, 'node -p "JSON.stringify(process.env)"'));
    expect(env).toMatchObject({
      ...kept,
      HOME: home,
      PWD: workspace.dir,
      TMPDIR: workspace.temp,
      PYTHONPATH: `${workspace.dir}/src`,
    });
    expect(Object.keys(leftOut).filter((name) => name in env)).toEqual([]);
    expect(JSON.stringify(env)).not.toContain(repository.root);
  });

  test('a program that is stopped hears SIGINT and can report', async () => {
    const workspace = await (await scratchWorkshop(scratchRepository({ 'a.txt': '' }), { protection })).open();
    const script = `process.on('SIGINT', () => { console.log('cost: 3'); process.exit(0); }); console.log('ready'); setInterval(() => {}, 1000)`;
    const running = workspace.start({ argv: ['node', '-e', script], timeoutMs: 60_000, onLine: () => running.stop() });
    expect(await running.result).toMatchObject({ ending: 'stopped', exitCode: 0, tail: 'ready\ncost: 3\n' });
  });
});

test('git diff in the folder starts from head, with new files in it', async () => {
  const repository = scratchRepository({ 'a.txt': 'one\n', 'gone.txt': 'x\n' });
  const head = git(repository.root, 'rev-parse', 'HEAD');
  const later = commitFiles(repository.root, { 'a.txt': 'two\n', 'new.txt': 'new\n', 'gone.txt': null });
  const content = git(repository.root, 'rev-parse', `${later}^{tree}`);
  const workspace = await (await scratchWorkshop(repository)).open({ head, content });

  expect(await outputOf(workspace, 'git diff --name-status')).toBe('M\ta.txt\nD\tgone.txt\nA\tnew.txt');
  expect(await workspace.snapshot()).toBe(content);
  expect(git(repository.root, 'rev-parse', 'HEAD')).toBe(later);
  expect(git(repository.root, 'status', '--short')).toBe('');
});

test('two workspaces each reach their own server, also across workshops', async () => {
  const repository = scratchRepository({ 'a.txt': '' });
  const workspaces = await Promise.all([1, 2].map(async () => (await scratchWorkshop(repository)).open()));
  const serve = `require('http').createServer((_, r) => r.end(process.cwd())).listen(process.env.PORT, '127.0.0.1', () => console.log('up'))`;
  await Promise.all(
    workspaces.map(
      (one) => new Promise((onLine) => one.start({ argv: ['node', '-e', serve], timeoutMs: 60_000, onLine })),
    ),
  );
  const ask = `node -e "require('http').get('http://127.0.0.1:$PORT', (r) => r.pipe(process.stdout))"`;
  expect(await Promise.all(workspaces.map((one) => outputOf(one, ask)))).toEqual(workspaces.map(({ dir }) => dir));
});

test('the temp folder is short enough for a socket, however long HOME is', async () => {
  const home = join(scratchDir(), 'h'.repeat(120));
  const workspace = await (await scratchWorkshop(scratchRepository({ 'a.txt': '' }), { home })).open();
  expect(Buffer.byteLength(workspace.temp)).toBeLessThan(70);
});

test('readOutput reads regular files in temp and nothing else', async () => {
  const outside = scratchDir();
  writeFiles(outside, { secret: 'private' });
  const workspace = await (await scratchWorkshop(scratchRepository({ 'a.txt': '' }))).open();
  await outputOf(
    workspace,
    `cd $TMPDIR; printf answer > result; ln -s ${outside}/secret link; ln -s ${outside} folder; mkfifo pipe`,
  );

  expect(await workspace.readOutput(join(workspace.temp, 'result'), 100)).toBe('answer');
  expect(await workspace.readOutput('result', 3)).toBe('ans');
  for (const path of ['link', 'folder/secret', 'pipe', 'missing', '.', join(outside, 'secret')])
    expect(await workspace.readOutput(path, 100)).toBeUndefined();
});

test('closing ends processes, follows no link, and after 20 workspaces nothing is left', async () => {
  const outside = scratchDir();
  writeFiles(outside, { keep: 'kept' });
  const { open, workshop, name } = await scratchWorkshop(scratchRepository({ 'a.txt': '' }));
  const [first] = await Promise.all(Array.from({ length: 20 }, () => open()));
  await outputOf(
    first,
    `ln -s ${outside} out; ln -s ${outside} $TMPDIR/out; mkdir -p locked/in; chmod 0 locked/in locked`,
  );
  const sleeper = shell(first, 'sleep 60');
  await first.close();
  expect((await sleeper).ending).toBe('stopped');
  expect([first.dir, first.temp].filter(existsSync)).toEqual([]);

  await workshop.close();
  expect([layoutOf(name).home, layoutOf(name).temps].filter(existsSync)).toEqual([]);
  expect(readFileSync(join(outside, 'keep'), 'utf8')).toBe('kept');
});

test("submodules are filled from the owner's copy, or refused with nothing left", async () => {
  const library = scratchRepository({ 'lib.txt': 'library\n' });
  const repository = scratchRepository({ 'a.txt': '' });
  git(repository.root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'vendor/lib');
  commitFiles(repository.root, {});
  const { open, name } = await scratchWorkshop(repository);
  const workspace = await open();
  expect(await outputOf(workspace, 'cat vendor/lib/lib.txt; git status --short')).toBe('library');
  expect(await workspace.snapshot()).toBe(git(repository.root, 'rev-parse', 'HEAD^{tree}'));
  await workspace.close();

  git(repository.root, 'submodule', 'deinit', '-q', '--all');
  await expect(open()).rejects.toMatchObject({
    code: 'submodule-missing',
    hints: ['git submodule update --init --recursive'],
  });
  expect(readdirSync(layoutOf(name).home)).toEqual(['empty']);
});

test('a sparse, shallow clone gives a whole workspace with readable history', async () => {
  const origin = scratchRepository({ 'in/a.txt': 'a', 'out/b.txt': 'b' });
  commitFiles(origin.root, { 'c.txt': '' }, 'Second');
  const root = join(scratchDir(), 'clone');
  git(origin.root, 'clone', '-q', '--depth=1', `file://${origin.root}`, root);
  git(root, 'sparse-checkout', 'set', '--sparse-index', 'in');
  const workspace = await (await scratchWorkshop({ root, gitDir: join(root, '.git') })).open();

  expect(await outputOf(workspace, 'git log --format=%s; cat out/b.txt; echo new > out/b.txt')).toBe('Second\nb');
  expect(git(root, 'diff', '--name-only', 'HEAD', await workspace.snapshot())).toBe('out/b.txt');
});

test('a copied file is not written through a link that a worker committed', async () => {
  const outside = scratchDir();
  const repository = scratchRepository({ 'a.txt': '' });
  symlinkSync(outside, join(repository.root, 'config'));
  const content = commitFiles(repository.root, {});
  git(repository.root, 'reset', '-q', '--hard', 'HEAD^');
  writeFiles(repository.root, { 'config/.env': 'A=1' });
  await (await scratchWorkshop(repository, { config: { copy: ['config/.env'] } })).open({ content });
  expect(readdirSync(outside)).toEqual([]);
});

test("the owner's pre-commit hook runs confined, with the changes staged", async () => {
  const outside = scratchDir();
  const repository = scratchRepository({ 'a.txt': '' });
  const workspace = await (await scratchWorkshop(repository)).open();
  expect(await workspace.runCommitHooks()).toBeUndefined();

  writeFiles(repository.gitDir, {
    'hooks/pre-commit': `#!/bin/sh\ngit diff --cached --name-only\ntouch ${outside}/ran 2>/dev/null\nexit 3\n`,
  });
  chmodSync(join(repository.gitDir, 'hooks/pre-commit'), 0o755);
  await outputOf(workspace, 'echo 1 > one; git add one; git commit -qm One; echo 2 > two');
  expect(await workspace.runCommitHooks()).toMatchObject({ exitCode: 3, tail: 'one\ntwo\n' });
  expect(readdirSync(outside)).toEqual([]);
});

test('workspaces are never made inside the repository', async () => {
  const repository = scratchRepository({ 'a.txt': '' });
  await expect(scratchWorkshop(repository, { home: repository.root })).rejects.toMatchObject({
    code: 'cache-in-repository',
  });
  expect(git(repository.root, 'status', '--short')).toBe('');
});

test("a copied folder's links lead into the workspace, and a linked secret is copied", async () => {
  const repository = scratchRepository({ 'lib/index.js': 'owner' });
  writeFiles(repository.root, { 'deps/tool/cli': 'tool', '../shared.env': 'A=1' });
  const links = { 'deps/cli': 'tool/cli', 'deps/lib': '../lib', '.env': '../shared.env' };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(repository.root, path));
  const workspace = await (await scratchWorkshop(repository, { config: { copy: ['deps', '.env'] } })).open();
  const script = 'echo candidate > lib/index.js; readlink deps/cli; cat deps/lib/index.js .env';
  expect(await outputOf(workspace, script)).toBe('tool/cli\ncandidate\nA=1');
});
