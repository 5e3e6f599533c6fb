import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { runApart } from '../../../test/support/processes.ts';
import { commitFiles, git, scratchDir, scratchRepository, writeFiles } from '../../../test/support/scratch.ts';
import { commitAsOwner, moveBranch } from './land.ts';

function delivery(change: Record<string, string | null> = { a: 'new', 'dir/née 文': 'new', gone: null }) {
  const repository = scratchRepository({ a: 'old', b: 'old', c: 'old', gone: 'old' });
  const { root } = repository;
  const from = git(root, 'rev-parse', 'HEAD');
  const to = commitFiles(root, change);
  git(root, 'reset', '-q', '--hard', from);
  const move = { branch: 'main', from, to };
  const files = () =>
    Object.fromEntries(
      readdirSync(root, { recursive: true, encoding: 'utf8' })
        .filter((path) => !path.startsWith('.git/') && statSync(join(root, path)).isFile())
        .map((path) => [path, readFileSync(join(root, path), 'utf8')]),
    );
  const state = () => [
    files(),
    git(root, 'for-each-ref'),
    git(root, 'ls-files', '-sv'),
    readdirSync(repository.gitDir),
  ];
  return { repository, root, move, files, state, deliver: () => moveBranch(repository, move) };
}

describe('moveBranch', () => {
  test("the checkout follows, and the owner's edits stay as they are", async () => {
    const { repository, root, move, files, deliver } = delivery();
    writeFiles(root, { b: 'staged', added: 'staged' });
    git(root, 'add', '.');
    writeFiles(root, {
      b: 'unstaged',
      c: null,
      'dir/untracked': 'mine',
      ignored: 'mine',
      '.git/info/exclude': 'ignored',
    });
    utimesSync(join(root, 'a'), 1, 1);
    for (const hook of ['post-merge', 'post-checkout', 'post-index-change', 'reference-transaction']) {
      writeFiles(repository.gitDir, { [`hooks/${hook}`]: '#!/bin/sh\ntouch hook-ran' });
      chmodSync(join(repository.gitDir, 'hooks', hook), 0o755);
    }

    expect(await deliver()).toEqual({ moved: true });
    expect(files()).toEqual({
      a: 'new',
      'dir/née 文': 'new',
      b: 'unstaged',
      added: 'staged',
      'dir/untracked': 'mine',
      ignored: 'mine',
    });
    expect(git(root, 'rev-parse', 'HEAD')).toBe(move.to);
    expect(git(root, 'status', '--short')).toBe('A  added\nMM b\n D c\n?? dir/untracked');
    expect([git(root, 'show', ':b'), git(root, 'stash', 'list')]).toEqual(['staged', '']);
  });

  test.each<[string, Record<string, string | null>, string[], string]>([
    ['an unstaged edit', { a: 'mine' }, [], 'a'],
    ['a staged edit', { a: 'mine' }, ['add', 'a'], 'a'],
    ['a deletion', { a: null }, [], 'a'],
    ['an edit of a file to be removed', { gone: 'mine' }, [], 'gone'],
    ['an edit that git was told to overlook', { a: 'my own' }, ['update-index', '--assume-unchanged', 'a'], 'a'],
    ['an untracked file', { 'dir/née 文': 'mine' }, [], 'dir/née 文'],
    ['an ignored file', { 'dir/née 文': 'mine', '.git/info/exclude': 'dir' }, [], 'dir/née 文'],
    ['an ignored file where a folder goes', { dir: 'mine', '.git/info/exclude': 'dir' }, [], 'dir'],
    ['an ignored folder where a file goes', { 'dir/née 文/x': 'mine', '.git/info/exclude': 'dir' }, [], 'dir/née 文/x'],
  ])('%s is a collision, and nothing changes', async (_, edits, command, path) => {
    const { root, state, deliver } = delivery();
    writeFiles(root, edits);
    if (command.length > 0) git(root, ...command);
    const before = state();
    expect(await deliver()).toEqual({ moved: false, why: 'collision', paths: [path] });
    expect(state()).toEqual(before);
  });

  test('a tracked file may become a folder', async () => {
    const { files, deliver } = delivery({ a: null, 'a/inner': 'new' });
    expect(await deliver()).toEqual({ moved: true });
    expect(files()['a/inner']).toBe('new');
  });

  test('a sparse checkout stays sparse', async () => {
    const { root, files, deliver } = delivery();
    git(root, 'sparse-checkout', 'set', '--sparse-index', 'other');
    expect(await deliver()).toEqual({ moved: true });
    expect([files(), git(root, 'status', '--short')]).toEqual([{ a: 'new', b: 'old', c: 'old' }, '']);
  });

  test('a branch that has moved stays where it is', async () => {
    const { root, deliver } = delivery();
    const theirs = commitFiles(root, { b: 'committed' });
    expect(await deliver()).toMatchObject({ moved: false, why: 'branch-moved' });
    expect(git(root, 'rev-parse', 'HEAD')).toBe(theirs);
  });

  test('after a switch only the branch moves, and a linked worktree that has it follows', async () => {
    const { repository, root, move, files, deliver } = delivery();
    git(root, 'switch', '-q', '-c', 'other');
    expect(await deliver()).toEqual({ moved: true });
    expect([git(root, 'rev-parse', 'main'), files().a]).toEqual([move.to, 'old']);

    const linked = join(scratchDir(), 'linked');
    git(root, 'worktree', 'add', '-q', '-b', 'third', linked, move.from);
    expect(await moveBranch(repository, { ...move, branch: 'third' })).toEqual({ moved: true });
    expect([readFileSync(join(linked, 'a'), 'utf8'), git(linked, 'status', '--short')]).toEqual(['new', '']);
  });

  test.each<[string, (root: string) => unknown]>([
    ['a held index lock', (root) => writeFiles(root, { '.git/index.lock': '' })],
    ['a held ref lock', (root) => writeFiles(root, { '.git/refs/heads/main.lock': '' })],
    [
      'a merge',
      (root) =>
        git(root, 'merge', '--no-commit', '--no-ff', git(root, 'commit-tree', '-m', 'x', '-p', 'HEAD', 'HEAD^{tree}')),
    ],
    ['a rebase', (root) => git(root, '-c', 'sequence.editor=echo break >>', 'rebase', '-i', 'HEAD')],
  ])('%s is busy', async (_, begin) => {
    const { root, state, deliver } = delivery();
    begin(root);
    const before = state();
    expect(await deliver()).toMatchObject({ moved: false, why: 'busy' });
    expect(state()).toEqual(before);
  });

  test('a checkout that fails half way is taken back', async () => {
    const { root, state, deliver } = delivery({ a: 'new', gone: null, new: '', z: 'new' });
    writeFiles(root, { '.git/info/attributes': 'z filter=broken' });
    git(root, 'config', 'filter.broken.smudge', 'false');
    git(root, 'config', 'filter.broken.required', 'true');
    const before = state();
    await expect(deliver()).rejects.toMatchObject({ code: 'git-failed' });
    expect(state()).toEqual(before);
  });

  test('a kill -9 in the middle leaves the checkout whole and unlocked', async () => {
    const { repository, root, move, files } = delivery({ a: 'new', b: 'new', c: 'new' });
    const signals = scratchDir();
    writeFiles(root, { '.git/info/attributes': 'b filter=slow' });
    git(
      root,
      'config',
      'filter.slow.smudge',
      `touch ${signals}/begun; for n in $(seq 600); do [ -e ${signals}/go ] || sleep 0.05; done; cat`,
    );
    const muster = runApart(
      `import { moveBranch } from './land.ts'; moveBranch(...${JSON.stringify([repository, move])})`,
      import.meta.dirname,
    );
    await vi.waitUntil(() => existsSync(join(signals, 'begun')), 30_000);
    await muster.kill();
    writeFiles(signals, { go: '' });

    await vi.waitUntil(() => !existsSync(join(repository.gitDir, 'index.lock')), 30_000);
    expect(files()).toMatchObject({ a: 'new', b: 'new', c: 'new' });
    expect([git(root, 'rev-parse', 'HEAD'), git(root, 'status', '--short')]).toEqual([move.to, '']);
  });
});

describe('commitAsOwner', () => {
  function owner(config: Record<string, string> = {}) {
    const repository = scratchRepository({ a: '' });
    for (const [key, value] of Object.entries(config)) git(repository.root, 'config', key, value);
    const commit = async (message: string, timeoutMs = 60_000) =>
      git(
        repository.root,
        'cat-file',
        'commit',
        await commitAsOwner(repository, { tree: 'HEAD^{tree}', parent: 'HEAD', message }, timeoutMs),
      );
    return commit;
  }

  test("has the owner's name, and the message as it was given", async () => {
    const message = '--amend "$(id)"\n\n# not a comment\n\nUnit: w-1';
    const commit = await owner()(message);
    expect(commit).toContain('author Test Owner <owner@example.com>');
    expect(commit.endsWith(`\n\n${message}`)).toBe(true);
  });

  test('is signed when the owner signs', async () => {
    const key = join(scratchDir(), 'key');
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
    const commit = await owner({ 'commit.gpgsign': 'yes', 'gpg.format': 'ssh', 'user.signingkey': key })('Signed');
    expect(commit).toContain('gpgsig -----BEGIN SSH SIGNATURE-----');
  });

  test.each(['sleep 60', 'read answer </dev/tty'])('a signer that runs `%s` is a refusal', async (script) => {
    const signer = join(scratchDir(), 'signer');
    writeFiles('/', { [signer]: `#!/bin/sh\n${script}` });
    chmodSync(signer, 0o755);
    await expect(owner({ 'commit.gpgsign': 'true', 'gpg.program': signer })('x', 300)).rejects.toMatchObject({
      code: 'signing-failed',
    });
  });
});
