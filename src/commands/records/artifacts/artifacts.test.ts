import { existsSync, readFileSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandsOn } from '../../../../test/support/command-bench.ts';
import { cloneOf, ledgerBench } from '../../../../test/support/ledger-bench.ts';
import { scratchDir, scratchRepository, writeFiles } from '../../../../test/support/scratch.ts';

async function setUp() {
  const { root } = scratchRepository({
    'plan.md': 'The plan.\n',
    'copy.md': 'The plan.\n',
    '.gitignore': 'private.txt\n',
  });
  const bench = await ledgerBench(root);
  return { root, bench, owner: commandsOn(bench, 'person'), ...commandsOn(bench) };
}

test('a file is stored once, and its bytes go with the last record that the owner prunes', async () => {
  const { id, data, text, refused, owner } = await setUp();
  const [one, two] = [await id('artifact', 'add', 'plan.md'), await id('artifact', 'add', 'copy.md')];
  const link = await id('artifact', 'add', 'https://example.com/spec');
  expect(await data('store', 'size')).toMatchObject({ files: 1, bytes: 10, links: 1 });
  const { path } = await data('artifact', 'open', one);
  expect(readFileSync(path, 'utf8')).toBe('The plan.\n');
  expect(await text('artifact', 'open', link)).toBe('https://example.com/spec\n');

  expect(await refused('artifact', 'prune', one)).toBe('needs-owner');
  expect(await refused('artifact', 'prune', '--unused')).toBe('needs-owner');
  expect(await owner.refused('artifact', 'prune', one, link)).toBe('no-bytes');
  expect((await owner.data('artifact', 'prune', one)).freedBytes).toBe(0);
  expect((await data('artifact', 'open', two, '--text')).text).toBe('The plan.\n');
  expect((await owner.data('artifact', 'prune', two)).freedBytes).toBe(10);
  expect([existsSync(path), await refused('artifact', 'open', two)]).toEqual([false, 'pruned']);
});

test('the bytes of an undone add can be pruned as unused', async () => {
  const { data, owner } = await setUp();
  const { id, events } = await data('artifact', 'add', 'plan.md');
  const kept = await data('artifact', 'add', '.gitignore');
  for (const one of [id, kept.id]) utimesSync((await data('artifact', 'open', one)).path, 1, 1);
  await data('undo', events[0]);
  expect((await owner.data('artifact', 'prune', '--unused')).freedBytes).toBe(10);
  expect((await data('store', 'size')).files).toBe(1);
});

test('pages list attachments by kind, and none covers a criterion', async () => {
  const { id, data } = await setUp();
  const unit = await id('work', 'add', 'Ship', '--criteria', 'It ships');
  for (const holder of [unit, await id('milestone', 'add', 'Launch')]) {
    for (const kind of ['doc', 'resource', 'brief', 'pr'])
      await data('artifact', 'add', `https://example.com/${kind}`, '--kind', kind, '--for', holder);
    const { attachments } = await data('show', holder);
    expect(attachments.items.map(({ kind }: any) => kind)).toEqual(['brief', 'pr', 'resource', 'doc']);
  }
  expect((await data('work', 'show', unit)).progress).toBe('0 of 1 criteria covered');
});

test('what is refused stores nothing', async () => {
  const { root, data, refused } = await setUp();
  const links = [
    'ftp://example.com/a',
    'file:///notes.txt',
    'javascript:alert(1)',
    'https://me:pw@example.com',
    'https://me@example.com',
    'https://',
    'https://example.com/a b',
    'https:///me@example.com',
  ];
  for (const link of links) expect(await refused('artifact', 'add', link), link).toBe('bad-link');
  writeFiles(root, { huge: '' });
  truncateSync(join(root, 'huge'), 2 ** 30 + 1);
  expect(await refused('artifact', 'add', 'huge')).toBe('too-large');
  for (const path of ['missing.md', '.']) expect(await refused('artifact', 'add', path)).toBe('unreadable-file');
  expect(await refused('artifact', 'add', 'plan.md', '--for', 'w-none')).toBe('not-found');
  expect(await refused('artifact', 'add', 'plan.md', '--name', `ghp_${'a'.repeat(36)}`)).toBe('credential');
  expect((await data('store', 'size')).files).toBe(0);
  expect((await data('artifact', 'add', 'https://example.com/@team?to=a@b')).status).toBe('link');
});

test('a clone that lacks the bytes says so', async () => {
  const { bench, id } = await setUp();
  const artifact = await id('artifact', 'add', 'plan.md');
  const clone = commandsOn(cloneOf(bench));
  expect(await clone.text('artifact', 'list')).toContain('not in this clone');
  expect(await clone.refused('artifact', 'open', artifact)).toBe('not-in-clone');
});

test.each(['mcp', 'sandbox'])('through %s only files of the repository that are not ignored are read', async (via) => {
  const { root, bench, data } = await setUp();
  const outside = scratchDir();
  writeFiles(outside, { 'notes.txt': 'Outside.' });
  writeFiles(root, { 'private.txt': 'Ignored.', 'new [1].md': 'Untracked.' });
  symlinkSync(outside, join(root, 'out'));
  symlinkSync('private.txt', join(root, 'alias'));
  const confined = commandsOn(bench, 'agent', 'ada', via);
  for (const path of [join(outside, 'notes.txt'), 'out/notes.txt', 'private.txt', 'alias', '.git/config', '../missing'])
    expect(await confined.refused('artifact', 'add', path), path).toBe('outside-repository');
  for (const path of ['plan.md', 'new [1].md'])
    expect((await confined.data('artifact', 'add', path)).status).toBe('stored');
  expect((await data('artifact', 'add', join(outside, 'notes.txt'))).status).toBe('stored');
});
