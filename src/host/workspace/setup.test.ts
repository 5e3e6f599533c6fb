import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitFiles, scratchRepository, writeFiles } from '../../../test/support/scratch.ts';
import { outputOf, scratchWorkshop } from '../../../test/support/scratch-workshop.ts';
import { layoutOf } from './layout.ts';
import { SetupFailed } from './types.ts';

/** Each run of set-up leaves its own stamp, so equal stamps mean that a result was restored. */
async function project(files: Record<string, string>, setup: string, options = {}) {
  const repository = scratchRepository({ '.gitignore': 'node_modules\ndist\n.env', ...files });
  const config = { setup: `${setup} && mkdir -p node_modules && echo $TMPDIR > node_modules/.stamp`, copy: ['.env'] };
  const { open, name } = await scratchWorkshop(repository, { config, ...options });
  async function after(changes: Record<string, string | null> | undefined, script = ':') {
    if (changes) commitFiles(repository.root, changes);
    const workspace = await open();
    const [stamp, ...output] = (await outputOf(workspace, `cat node_modules/.stamp; ${script}`)).split('\n');
    return { ran: stamp === workspace.temp, output: output.join('\n'), dir: workspace.dir };
  }
  return { repository, after, layout: layoutOf(name) };
}

test('set-up runs once for a lockfile, and each workspace gets a copy of its own', async () => {
  const { after, repository } = await project(
    { 'package-lock.json': '1', 'a.js': '' },
    'mkdir node_modules && echo 1 > node_modules/dep',
  );
  const together = await Promise.all(
    [1, 2, 3].map(() => after(undefined, 'cat node_modules/dep; echo edited > node_modules/dep')),
  );
  expect(together.filter(({ ran }) => ran)).toHaveLength(1);
  expect(together.map(({ output }) => output)).toEqual(['1', '1', '1']);

  expect(await after({ 'a.js': 'new', 'src/b.js': '' }, 'cat node_modules/dep')).toMatchObject({
    ran: false,
    output: '1',
  });
  expect((await after({ 'package-lock.json': '2' })).ran).toBe(true);
  writeFiles(repository.root, { '.env': 'A=1' });
  expect((await after(undefined)).ran).toBe(true);
});

test.each([
  ['a folder of its own', 'mkdir dist && cat src/a > dist/a', 'dist/a'],
  ['node_modules', 'mkdir node_modules && cat src/a > node_modules/a', 'node_modules/a'],
  ['node_modules, from a glob', 'mkdir node_modules && cat src/* > node_modules/a', 'node_modules/a'],
  ['node_modules, through git', 'mkdir node_modules && git show HEAD:src/a > node_modules/a', 'node_modules/a'],
])('a build into %s is never restored for other sources', async (_, setup, built) => {
  const { after } = await project({ 'src/a': 'one' }, setup);
  expect(await after(undefined, `cat ${built}`)).toMatchObject({ ran: true, output: 'one' });
  expect(await after(undefined, `cat ${built}`)).toMatchObject({ ran: false, output: 'one' });
  expect(await after({ 'src/a': 'two' }, `cat ${built}`)).toMatchObject({ ran: true, output: 'two' });
});

test('a new file where set-up looked makes it run again', async () => {
  const { after } = await project({ 'src/a': '' }, 'mkdir node_modules && ls src > node_modules/list');
  await after(undefined);
  expect((await after({ 'src/b': '' }, 'cat node_modules/list')).output).toBe('a\nb');
});

test("with real npm, a restored workspace link leads to the candidate's code", async () => {
  const manifest = { name: 'app', workspaces: ['packages/*'] };
  const files = {
    'package.json': JSON.stringify(manifest),
    'packages/lib/package.json': '{"name":"lib","version":"1.0.0"}',
  };
  const { after } = await project(
    { ...files, 'packages/lib/index.js': 'exports.n = 1' },
    'npm install --offline --no-audit',
  );
  await after(undefined);
  const changes = { 'packages/lib/index.js': 'exports.n = 2', 'test/new.test.js': '', 'top.js': '' };
  expect(await after(changes, `node -p "require('lib').n"`)).toMatchObject({ ran: false, output: '2' });
});

test("a restored virtualenv with an editable install imports the candidate's code", async () => {
  const setup =
    'python3 -m venv --without-pip .venv && echo $PWD/src > $(echo .venv/lib/*/site-packages)/app.pth && ln -s $PWD/src .venv/link';
  const { after } = await project({ 'src/app.py': 'n = 1' }, setup);
  await after(undefined);
  const { ran, output, dir } = await after(
    { 'src/app.py': 'n = 2' },
    `. .venv/bin/activate; python -c 'import app; print(app.n)'; readlink .venv/link; echo $VIRTUAL_ENV`,
  );
  expect([ran, output]).toEqual([false, `2\n${dir}/src\n${dir}/.venv`]);
});

test.each(['../venv', '.env'])(
  "the owner's editable install in %s does not stand in for the candidate",
  async (place) => {
    const repository = scratchRepository({ 'pyproject.toml': '', 'src/app.py': 'n = "owner"' });
    const venv = join(repository.root, place);
    writeFiles(repository.gitDir, { 'info/exclude': '.env' });
    execFileSync('python3', ['-m', 'venv', '--without-pip', venv]);
    writeFiles(join(venv, 'lib', readdirSync(join(venv, 'lib'))[0]), {
      'site-packages/__editable__.app.pth': `${repository.root}/src\n`,
    });
    const workspace = await (
      await scratchWorkshop(repository, { env: { PATH: `${venv}/bin:${process.env.PATH}` } })
    ).open();
    expect(
      await outputOf(
        workspace,
        `echo 'n = "candidate"' > src/app.py; python -c 'import app, sys; print(app.n, sys.prefix)'`,
      ),
    ).toBe(`candidate ${venv}`);
  },
);

test('old results are evicted', async () => {
  const { after, layout } = await project({}, 'true', { protection: 'off' });
  for (let n = 0; n < 8; n++) await after({ 'package.json': `${n}` });
  expect(readdirSync(join(layout.setupCache, 'entries'))).toHaveLength(6);
  expect((await after(undefined)).ran).toBe(false);
});

test('a failed set-up gives its output, leaves nothing and is not cached', async () => {
  const { open, name } = await scratchWorkshop(scratchRepository({ a: '' }), {
    protection: 'off',
    config: { setup: 'mkdir node_modules; echo broken; exit 2' },
  });
  for (const _ of ['first', 'again']) {
    const error = await open().catch((error) => error);
    expect(error).toBeInstanceOf(SetupFailed);
    expect(error.result).toMatchObject({ exitCode: 2, tail: 'broken\n' });
  }
  expect([...readdirSync(layoutOf(name).home), ...readdirSync(layoutOf(name).temps)]).toEqual([]);
  expect(readdirSync((await open({ setup: false })).dir).sort()).toEqual(['.git', 'a']);
});
