import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';

let keptForFile: (() => void)[] | undefined;

/** Runs `setUp` once, for tests that share what it makes. Its scratch folders last until the file's tests are over. */
export function sharedSetUp(setUp: () => Promise<void>) {
  const removals: (() => void)[] = [];
  beforeAll(async () => {
    keptForFile = removals;
    await setUp().finally(() => (keptForFile = undefined));
  });
  afterAll(() => {
    for (const remove of removals) remove();
  });
}

/** A folder that is removed when the current test ends. */
export function scratchDir() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'muster-test-')));
  const remove = () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  if (keptForFile) keptForFile.push(remove);
  else onTestFinished(remove);
  return dir;
}

/** Writes files under `dir`; `null` removes one. */
export function writeFiles(dir: string, files: Record<string, string | Buffer | null>) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(dir, path);
    mkdirSync(dirname(file), { recursive: true });
    if (content === null) rmSync(file, { recursive: true });
    else writeFileSync(file, content);
  }
}

/** Git as a user would run it, without this machine's config. */
export const git = (dir: string, ...args: string[]) =>
  execFileSync('git', args, {
    cwd: dir,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' },
  }).trimEnd();

export function commitFiles(dir: string, files: Record<string, string | Buffer | null>, message = 'Change files') {
  writeFiles(dir, files);
  git(dir, 'add', '-A');
  git(dir, 'commit', '-q', '--allow-empty', '-m', message);
  return git(dir, 'rev-parse', 'HEAD');
}

/** A repository on `main`, with one commit if `files` are given. */
export function scratchRepository(files?: Record<string, string | Buffer>, root = join(scratchDir(), 'project')) {
  mkdirSync(root, { recursive: true });
  git(root, 'init', '-q', '-b', 'main');
  git(root, 'config', 'user.name', 'Test Owner');
  git(root, 'config', 'user.email', 'owner@example.com');
  if (files) commitFiles(root, files, 'Start');
  return { root, gitDir: join(root, '.git') };
}
