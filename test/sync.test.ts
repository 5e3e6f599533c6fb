import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { musterIn, scratchProject } from './support/muster.ts';
import { git, scratchDir, writeFiles } from './support/scratch.ts';

async function projectWithRemote() {
  const first = await scratchProject();
  const remote = scratchDir();
  git(remote, 'init', '-q', '--bare', '-b', 'main');
  first.git('remote', 'add', 'origin', remote);
  first.git('push', '-q', 'origin', 'main');
  function clone() {
    const root = join(scratchDir(), 'clone');
    git(remote, 'clone', '-q', remote, root);
    const muster = musterIn(root, first.home);
    muster.configure({});
    return muster;
  }
  return { first, remote, clone };
}

test('two clones settle a double claim and a late block alike, and show both', async () => {
  const { first, remote, clone } = await projectWithRemote();
  const { id: contested } = await first.data('work', 'add', 'Contested');
  const { id: finished } = await first.data('work', 'add', 'Finished');
  await first.data('work', 'add', 'Hidden', '--criteria', 'Holds', '--holdout', 'c1 test secret-words');
  writeFiles(first.root, { 'README.md': 'Staged\n' });
  first.git('add', 'README.md');
  const mine = () => [first.git('status', '--porcelain'), first.git('branch')];
  const before = mine();
  await first.data('sync');
  expect(mine()).toEqual(before);
  expect(git(remote, 'log', '-p', 'muster/ledger')).not.toContain('secret-words');

  const second = clone();
  expect(await second.data('sync')).toMatchObject({ received: 6, sent: 0 });
  await first.data('work', 'start', contested);
  await second.data('work', 'start', contested);
  await second.data('work', 'block', finished, '--on', 'external');
  await first.data('work', 'done', finished, '--report', 'Found out');
  await first.data('sync');
  expect((await second.call(['sync'])).stdout).toMatch(/events clashed:[\s\S]*clash: stands[\s\S]*clash: lost to e-/);
  expect((await first.data('sync')).clashes.new).toBeGreaterThan(1);
  expect(await second.data('log')).toEqual(await first.data('log'));
  expect((await second.data('work', 'show', finished)).status).toBe('done');
  expect((await second.json('work', 'done', contested, '--report', 'Mine')).error.code).toBe('claimed');
});

test('init joins the ledger on the remote, offline too, and starts one when it cannot know', async () => {
  const { first, remote, clone } = await projectWithRemote();
  const early = clone();
  await first.data('sync');
  const [online, offline] = [clone(), clone()];
  expect(await online.data('init')).toMatchObject({ ledger: 'joined', owner: 'enrolled' });
  rmSync(remote, { recursive: true });
  expect((await offline.data('init')).ledger).toBe('joined');
  expect((await early.data('init')).ledger).toBe('started');
  expect((await early.json('sync')).error.code).toBe('remote-unreachable');
});

test('undo names what depends on an event, and log and projects span the machine', async () => {
  const first = await scratchProject();
  const second = await scratchProject(undefined, {}, { HOME: first.home });
  const added = await first.data('work', 'add', 'One');
  const later = await first.data('work', 'add', 'Two', '--after', added.id);
  expect((await first.json('undo', added.events[0])).error).toMatchObject({
    code: 'has-dependents',
    hints: [later.undo],
  });
  await first.data('undo', later.events[0].slice(0, 10));
  expect((await first.call(['log', '-n', '2'])).stdout).toMatch(/script \(agent\) via cli: added "Two" \[undone by e-/);

  await second.data('work', 'propose', 'Three');
  const { items } = await first.data('log', '--workspace', '-n', '2');
  expect(items.map(({ root, type }) => [root, type])).toEqual([
    [second.root, 'work.added'],
    [first.root, 'undo'],
  ]);
  rmSync(first.root, { recursive: true });
  expect((await second.data('projects')).items).toEqual(
    expect.arrayContaining([
      { name: 'project', root: first.root, status: 'gone' },
      { name: 'project', root: second.root, status: 'here', waiting: 1 },
    ]),
  );
});
