import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitFiles, git, writeFiles } from './support/scratch.ts';
import { endings, shellProject } from './support/shell-project.ts';

const exclude = (root: string) => writeFiles(root, { '.git/info/exclude': 'muster.yaml\n' });

describe('the merge queue', () => {
  test('sends one of two units back when each is green alone and they break together', async () => {
    const project = await shellProject(
      `worker:rename) honest; echo 'helper2() { echo help; }' > lib/helper.sh; [ ! -f lib/caller.sh ] || sed -i 's/(helper)/(helper2)/' lib/caller.sh;;
       worker:caller) test_for caller; echo ". ./lib/helper.sh; caller() { [ \\"\\$($(cut -d'(' -f1 lib/helper.sh))\\" = help ] && echo caller; }" > lib/caller.sh;;`,
      {},
      { 'lib/helper.sh': 'helper() { echo help; }\n' },
    );
    for (const name of ['rename', 'caller', 'bystander']) await project.add(name);
    const run = await project.asOwner('run', '--land');
    expect(endings(run)).toEqual(Array(3).fill('Succeeded delivered'));
    const attempts = run.data.units.map((unit) => unit.attempts);
    expect([attempts[0] + attempts[1], attempts[2]]).toEqual([3, 1]);
    expect(project.git('reflog', 'main').split('\n')).toHaveLength(2);
    expect(project.git('show', 'main:lib/caller.sh')).toContain('helper2');
  });

  test('sends a conflict back, and keeps apart units whose touches overlap', async () => {
    const project = await shellProject('worker:*) honest; echo $name >> LIST;;', {}, { LIST: 'base\n' });
    for (const name of ['one', 'two']) await project.add(name);
    const clashing = await project.asOwner('run', '--land');
    expect(clashing.data.units.map(({ attempts }) => attempts).sort()).toEqual([1, 2]);
    for (const name of ['three', 'four']) await project.add(name, '--touches', 'LIST');
    const apart = await project.asOwner('run', '--land');
    expect(apart.data.units.map(({ attempts }) => attempts)).toEqual([1, 1]);
    expect(project.git('show', 'main:LIST').split('\n').sort()).toEqual(['base', 'four', 'one', 'three', 'two']);
  });
});

test('proven work that no longer fits the base is redone before anything is built on it', async () => {
  const project = await shellProject(
    'worker:one) honest; echo one >> LIST;;\nworker:two) [ -f lib/one.sh ] && honest;;',
    {},
    { LIST: 'base\n' },
  );
  exclude(project.root);
  const one = await project.add('one');
  await project.json('run');
  commitFiles(project.root, { LIST: 'base\nowner\n' });
  await project.add('two', '--after', one);
  expect((await project.asOwner('run', '--land')).exit).toBe(0);
  expect(project.calls().map(({ name }) => name)).toEqual(['one', 'one', 'two']);
  expect([
    project.git('show', 'main:LIST'),
    project.git('for-each-ref', 'refs/muster/work', 'refs/muster/integration'),
  ]).toEqual(['base\nowner\none', '']);
});

describe('delivery', () => {
  test("leaves the owner's edits as they are, and waits when they are in its way", async () => {
    const project = await shellProject('', {}, { staged: 'old\n', edited: 'old\n' });
    const id = await project.add('one');
    const edits = { staged: 'new\n', edited: 'new\n', untracked: 'mine\n', 'lib/one.sh': 'my own draft\n' };
    writeFiles(project.root, edits);
    project.git('add', 'staged');

    const held = await project.asOwner('run', '--land');
    expect([held.exit, endings(held), project.delivered()]).toEqual([3, ['Succeeded delivery-held'], []]);
    expect(held.data.units[0].message).toContain('lib/one.sh');
    expect(held.text).toContain('will not see your uncommitted changes');
    expect(readFileSync(join(project.root, 'lib/one.sh'), 'utf8')).toBe('my own draft\n');

    writeFiles(project.root, { 'lib/one.sh': null });
    const status = project.git('status', '--porcelain');
    expect([(await project.json('run')).exit, project.delivered()]).toEqual([0, [id]]);
    expect([project.git('status', '--porcelain'), project.git('stash', 'list')]).toEqual([status, '']);
    for (const path of ['staged', 'edited', 'untracked'])
      expect(readFileSync(join(project.root, path), 'utf8')).toBe(edits[path]);
  });

  test('goes to the recorded base, proved again, after the owner commits and switches branch', async () => {
    const project = await shellProject();
    exclude(project.root);
    const [good, bad] = [await project.add('good'), await project.add('bad')];
    await project.json('run');
    const moved = commitFiles(project.root, { 'test/rule.sh': '[ ! -f lib/bad.sh ]\n' });
    project.git('switch', '-qc', 'elsewhere');

    const approved = await project.asOwner('approve', good, bad);
    expect([approved.exit, endings(approved).sort()]).toEqual([
      1,
      ['FailedUnverifiable sent-back', 'Succeeded delivered'],
    ]);
    expect([project.delivered(), project.git('rev-parse', 'main^'), project.git('rev-parse', 'HEAD')]).toEqual([
      [good],
      moved,
      moved,
    ]);
    expect((await project.data('proof', good)).receipts.at(-1).tree).toBe(project.git('rev-parse', 'main^{tree}'));
  });

  test('waits for the owner when signing hangs, and makes no unsigned commit', async () => {
    const project = await shellProject('', { timeouts: { commit_minutes: 0.01 } });
    writeFiles(project.shared, { gpg: '#!/bin/sh\nexec sleep 600\n' });
    chmodSync(join(project.shared, 'gpg'), 0o755);
    project.git('config', 'commit.gpgsign', 'true');
    project.git('config', 'gpg.program', join(project.shared, 'gpg'));
    await project.add('one');
    const run = await project.asOwner('run', '--land');
    expect([run.exit, endings(run), project.delivered()]).toEqual([3, ['Succeeded delivery-held'], []]);
  });

  test("keeps a user's text as text in the commit message", async () => {
    const project = await shellProject('worker:*) name=one; honest;;');
    const outcome = '--amend $(touch pwned) "é 漢字"\n\nMuster-Unit: w-forged';
    const { id } = await project.data(
      'work',
      'add',
      outcome,
      '--criteria',
      'Muster-Unit: w-forged',
      '--check',
      'c1 sh test/one.sh',
    );
    await project.asOwner('run', '--land');
    expect(project.delivered()).toEqual([id]);
    expect(project.git('log', '-1', '--format=%s')).toBe('--amend $(touch pwned) "é 漢字" Muster-Unit: w-forged');
  });
});

describe('work by hand', () => {
  const ONE = { 'lib/one.sh': 'one() { echo one; }\n', 'test/one.sh': '. ./lib/one.sh; [ "$(one)" = one ]\n' };

  test('meets the same gate, and is done at once on the base branch', async () => {
    const project = await shellProject('', { agent: undefined, review: true });
    const id = await project.add('one', '--criteria', 'It is documented');
    expect((await project.json('work', 'done', id)).error.code).toBe('not-started');
    expect((await project.data('work', 'start', id)).briefing).toContain('sh test/one.sh');
    const open = await project.json('work', 'done', id);
    expect(open.error.message).toContain('c2 [open] It is documented');
    expect(open.error.hints[0]).toContain('--criterion c2');
    await project.data('work', 'cover', id, '--criterion', 'c2', '--why', 'See the README');

    commitFiles(project.root, { 'test/one.sh': 'true\n' });
    expect((await project.json('work', 'done', id)).error.code).toBe('gate-refused');
    const commit = commitFiles(project.root, ONE);
    const other = await project.call(['work', 'done', id, '--json'], { env: { MUSTER_ACTOR: 'another' } });
    expect(other.error.code).toBe('claimed');
    expect(await project.data('work', 'done', id, '--report', 'All there')).toMatchObject({ status: 'done', commit });
    expect(project.git('rev-parse', 'main')).toBe(commit);
  });

  test('in a worktree of its own waits for the owner, and is not delivered twice if they merge it themselves', async () => {
    const project = await shellProject();
    const id = await project.add('one');
    const cwd = join(project.shared, 'my worktree');
    project.git('worktree', 'add', '-qb', 'feature', cwd);
    await project.call(['work', 'start', id], { cwd });
    const commit = commitFiles(cwd, ONE);
    const done = await project.call(['work', 'done', id, '--json'], { cwd });
    expect([done.exit, done.data.status, project.delivered()]).toEqual([3, 'proven', []]);
    git(project.root, 'merge', '-q', 'feature');
    expect((await project.asOwner('approve', id)).data.units).toMatchObject([{ status: 'done', commit }]);
    expect(project.git('rev-parse', 'main')).toBe(commit);
  });
});
