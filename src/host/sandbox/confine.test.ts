import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { git, scratchDir, scratchRepository, writeFiles } from '../../../test/support/scratch.ts';
import { outputOf, scratchWorkshop, shell } from '../../../test/support/scratch-workshop.ts';
import { layoutOf } from '../workspace/layout.ts';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
/** A script that prints those of the paths on which the command succeeds. */
const succeeding = (command: string, paths: string[]) =>
  `for path in ${paths.join(' ')}; do if (${command}) >/dev/null 2>&1; then echo $path; fi; done`;
const writable = (paths: string[]) => succeeding('echo changed >> $path', paths);

test('only the worktree, temp folders and package caches can be written', async () => {
  const repository = scratchRepository({ a: '' });
  const elsewhere = scratchDir();
  const home = scratchDir();
  writeFiles(home, { '.bashrc': '', '.cargo/bin/cargo': '', '.cargo/config.toml': '', '.npm/_npx/tool': '' });
  const workspace = await (await scratchWorkshop(repository, { home })).open();
  const open = ['a', '$TMPDIR/x', `/tmp/${basename(home)}.log`, '$npm_config_cache', '$CARGO_HOME/registry/x'];
  const closed = [
    ...['.bashrc', '.cargo/bin/cargo', '.cargo/config.toml', '.npm/_npx/tool', '.config/muster/key'].map((name) =>
      join(home, name),
    ),
    ...['a', 'new', '.git/refs/heads/main', '.git/hooks/pre-commit', '.git/objects/x'].map((name) =>
      join(repository.root, name),
    ),
    ...[`${elsewhere}/x`, '$CARGO_HOME/config.toml', '../../index'],
  ];

  expect((await outputOf(workspace, writable(open))).split('\n')).toHaveLength(open.length);
  expect(await outputOf(workspace, writable(closed))).toBe('');
  expect(existsSync(`/tmp/${basename(home)}.log`)).toBe(false);
  expect(await outputOf(workspace, writable(['a', 'b', '$TMPDIR/x']), { readOnlyTree: true })).toBe(
    `${workspace.temp}/x`,
  );
  expect((await shell(workspace, `git -C ${repository.root} branch moved`)).exitCode).not.toBe(0);
  expect(git(repository.root, 'branch')).toBe('* main');
});

test('secrets cannot be read by any path, and the rest can', async () => {
  const [home, elsewhere] = [scratchDir(), scratchDir()];
  const secret = 'made-up-secret';
  const inHome = [
    '.ssh/id_ed25519',
    '.git-credentials',
    '.netrc',
    '.aws/credentials',
    '.gnupg/key',
    '.config/gh/hosts.yml',
    '.config/muster/owner.key',
    '.claude/.credentials.json',
    '.claude.json',
    '.codex/auth.json',
    '.cargo/credentials.toml',
  ];
  writeFiles(home, {
    ...Object.fromEntries(inHome.map((path) => [path, secret])),
    '.gitconfig': `[alias]\n\tst = "status \\"-s\\""\n[http "https://example.com/"]\n\textraheader = Bearer ${secret}\n[url "https://${secret}@example.com/"]\n\tinsteadOf = x:\n`,
    '.npmrc': `fund=false\n//example.com/:_authToken=${secret}\n`,
  });
  writeFiles(elsewhere, { 'agent.sh': 'echo agent', plain: secret, 'keys/machine.key': secret, linked: secret });
  symlinkSync(join(elsewhere, 'linked'), join(home, '.pypirc'));
  const repository = scratchRepository({ a: 'tracked\n', '.gitignore': '.env\n*.pem' });
  writeFiles(repository.root, {
    '.env': secret,
    'deploy/site.pem': secret,
    '.env.local': secret,
    '.git/muster/log/a.jsonl': secret,
  });
  git(repository.root, 'remote', 'add', 'origin', `https://me:${secret}@example.com/x.git`);
  const { open, name } = await scratchWorkshop(repository, { home, env: { MUSTER_HOME: join(elsewhere, 'keys') } });
  const [workspace, other] = await Promise.all([open(), open()]);
  for (const folder of [other.dir, other.temp, layoutOf(name).setupCache]) writeFiles(folder, { theirs: secret });

  const places = [home, elsewhere, repository.root, other.dir, other.temp];
  const bothWays = (path: string) => [path, path.replace('/tmp/', '/run/host-tmp/')];
  const search = `grep -Rls ${secret} ${places.flatMap(bothWays).join(' ')}; :`;
  expect(await outputOf(workspace, search)).toBe(bothWays(join(elsewhere, 'plain')).join('\n'));
  expect(
    await outputOf(workspace, `sh ${elsewhere}/agent.sh; cat ${repository.root}/a ~/.npmrc; git config alias.st`),
  ).toBe('agent\ntracked\nfund=false\n\nstatus "-s"');
});

test("an agent writes its own state, but not its settings, and sees no other agent's", async () => {
  const home = scratchDir();
  writeFiles(home, { '.claude/login': 'mine', '.claude/settings.json': '{"a":1}', '.codex/auth.json': 'theirs' });
  const workspace = await (await scratchWorkshop(scratchRepository({ a: '' }), { home })).open();
  const state = join(home, '.claude');
  const frozen = ['settings.json', 'local.json', 'hooks', 'deep/rules.md'];
  const access = { writable: [state], frozen: frozen.map((name) => join(state, name)) };

  expect(await outputOf(workspace, `cd ${state}; cat login ../.codex/auth.json 2>/dev/null; :`, access)).toBe('mine');
  const script = `cd ${state}; ${writable(['session', 'hooks/start', ...frozen])}; ${succeeding('mv $path moved', [...frozen, 'deep'])}`;
  expect(await outputOf(workspace, script, access)).toBe('session');
  expect([read(state, 'session'), read(state, 'settings.json'), read(state, 'local.json')]).toEqual([
    'changed\n',
    '{"a":1}',
    '{}\n',
  ]);
});

test('settings that are a link cannot be replaced either', async () => {
  const home = scratchDir();
  const state = join(home, '.claude');
  writeFiles(home, { 'dotfiles/settings.json': '{}', '.claude/sessions/old': '' });
  symlinkSync(join(home, 'dotfiles/settings.json'), join(state, 'settings.json'));
  const workspace = await (await scratchWorkshop(scratchRepository({ a: '' }), { home })).open();
  const script = `cd ${state}; ${writable(['settings.json', 'sessions/new'])}; ${succeeding('rm $path', ['settings.json'])}`;
  expect(await outputOf(workspace, script, { writable: [state], frozen: [join(state, 'settings.json')] })).toBe(
    'sessions/new',
  );
});

test("the user's sockets are out of reach; one in temp and the network are not", async () => {
  const [home, elsewhere] = [scratchDir(), scratchDir()];
  const workspace = await (await scratchWorkshop(scratchRepository({ a: '' }), { home })).open();
  mkdirSync(join(home, 'app'));
  const addresses = [join(elsewhere, 'agent.sock'), join(home, 'app/engine.sock'), join(workspace.temp, 'muster.sock')];
  const listen = (address: object) =>
    new Promise<any>((resolve) => {
      const server = createServer((socket) => socket.end()).listen(address, () => resolve(server.address()));
      onTestFinished(() => void server.close());
    });
  await Promise.all(addresses.map((path) => listen({ path })));
  const { port } = await listen({ port: 0, host: '127.0.0.1' });

  const targets = JSON.stringify([...addresses.map((path) => ({ path })), { port, host: '127.0.0.1' }]);
  const script = `for (const to of ${targets}) require('net').connect(to, () => console.log(String(to.path ?? to.port))).on('error', () => {})`;
  const { tail } = await workspace.start({ argv: ['node', '-e', script], timeoutMs: 60_000 }).result;
  expect(tail.trim().split('\n').sort()).toEqual([addresses[2], String(port)]);
});

test('a hidden name that leads to /dev/null, or to nothing, does no harm', async () => {
  const home = scratchDir();
  symlinkSync('/dev/null', join(home, '.bash_history'));
  symlinkSync('/nowhere', join(home, '.ssh'));
  const workspace = await (await scratchWorkshop(scratchRepository({ a: '' }), { home })).open();
  expect(await outputOf(workspace, 'echo lost > /dev/null && echo fine')).toBe('fine');
});
