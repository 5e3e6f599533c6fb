import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { commitFiles, git, scratchDir, scratchRepository } from './support/scratch.ts';

const ROOT = join(import.meta.dirname, '..');
const NODE_24 = join(ROOT, 'test/node24/node_modules/.bin');
const run = promisify(execFile);

// As a user's shell would have it: `npm test` leaves its own settings and this checkout's programs in the environment.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cafile|userconfig|.*proxy))/.test(name)),
  ),
  PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
};

/** This checkout's files as they are now, in a repository of their own. */
function copyOfSource() {
  const { root } = scratchRepository();
  for (const path of git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0'))
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(root, path));
  commitFiles(root, {});
  return root;
}

async function expectDemoToDeliver(from: string, nodeFolder: string, major: string) {
  const prefix = scratchDir();
  await run('npm', ['install', '--global', '--prefix', prefix, '--no-audit', '--no-fund', from], { cwd: prefix, env });
  const options = { cwd: prefix, env: { PATH: `${nodeFolder}:/usr/bin:/bin`, HOME: scratchDir() } };
  expect((await run('node', ['--version'], options)).stdout).toContain(`v${major}.`);
  const { stdout, stderr } = await run(join(prefix, 'bin/muster'), ['demo', '--json'], options);
  const { data } = JSON.parse(stdout);
  expect(data.units.map(({ status, attempts }) => `${status} ${attempts}`)).toEqual(['done 1', 'done 2', 'done 1']);
  expect([data.commits.length, stderr.includes('SCRIPTED'), existsSync(join(options.env.HOME, '.config'))]).toEqual([
    4,
    true,
    false,
  ]);
  return join(prefix, 'lib/node_modules/passmuster');
}

test('installed from npm pack, it runs the main job on Node 24', async () => {
  const source = copyOfSource();
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
  const tarball = (await run('npm', ['pack', '--silent'], { cwd: source, env })).stdout.trim();
  const installed = await expectDemoToDeliver(join(source, tarball), NODE_24, '24');
  expect(JSON.parse(readFileSync(join(installed, 'dist/config.schema.json'), 'utf8')).properties).toHaveProperty(
    'suite',
  );
  expect(readFileSync(join(installed, 'schemas/verdict.schema.json'), 'utf8')).toContain('urn:muster:verdict:1');
});

test('installed from a git URL, it runs the main job', { timeout: 300_000 }, async () => {
  await expectDemoToDeliver(
    `git+file://${copyOfSource()}`,
    dirname(process.execPath),
    process.versions.node.split('.')[0],
  );
});
