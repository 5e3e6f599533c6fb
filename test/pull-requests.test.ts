import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ownFile } from './support/ledger-remote.ts';
import { strangerAt } from './support/published.ts';
import { pullRequestProject } from './support/pull-request-project.ts';
import { commitFiles, git, writeFiles } from './support/scratch.ts';
import { briefFor, CHEER, PROJECT, planOf, SHOUT, scriptedPlanner } from './support/scripted-planner.ts';
import { endings } from './support/shell-project.ts';

const OPEN = 'Succeeded pull-request-open';
const statusOf = async (project: any, id: string) => (await project.data('work', 'show', id)).status;

test('it stops with missing-creds before any spend, and never merges instead', async () => {
  const project = await pullRequestProject();
  await project.add('one');
  const start = project.git('rev-parse', 'main');
  const refusalOf = async (args: string[], env = {}) => (await project.call([...args, '--json'], { env })).error;

  expect(await refusalOf(['run'], { GH_TOKEN: undefined })).toMatchObject({ code: 'missing-creds' });
  expect(await refusalOf(['go', 'Add two'], { GH_TOKEN: 'expired' })).toMatchObject({
    code: 'missing-creds',
    hints: ['gh auth login'],
  });
  project.git('config', 'remote.origin.pushurl', join(project.shared, 'nowhere'));
  expect(await refusalOf(['run'])).toMatchObject({ code: 'missing-creds', hints: ['gh auth setup-git'] });
  project.git('remote', 'remove', 'origin');
  expect((await refusalOf(['run'])).code).toBe('missing-creds');

  expect([...project.calls(), ...project.calls('planner')]).toEqual([]);
  expect(project.git('rev-parse', 'main')).toBe(start);
});

test('one pull request is opened after the yes, grows with its lane, and is done once squashed', async () => {
  const project = await pullRequestProject();
  const { github } = project;
  const other = github.clone();
  commitFiles(other, { 'theirs.txt': 'Pushed by someone else.\n' });
  git(other, 'push', '-q');
  writeFiles(project.root, { 'private.txt': 'Not pushed.\n' });
  project.git('add', 'private.txt');
  project.git('commit', '-qm', 'Private');
  const local = project.git('rev-parse', 'main');
  const words = '``` @everyone Fixes #1 <img src=x> $(id)';
  const one = await project.add('one', '--criteria', words, '--holdout', 'c2 test -f lib/one.sh # SECRET');

  const proven = await project.json('run');
  expect([proven.exit, github.requests]).toEqual([3, []]);
  expect(proven.stderr).toContain('your 1 unpushed commit');
  expect(endings(await project.asOwner('approve', one))).toEqual([OPEN]);
  const [request] = github.requests;
  expect(request).toMatchObject({ title: 'Add one', baseRefName: 'main' });
  expect(request.body).toMatch(/before +c1 +failed[\s\S]*merge +c1 +passed/);
  expect(request.body.replace(/````text[\s\S]*?\n````/, '')).not.toContain('@everyone');
  expect(request.body).toContain(words);
  expect(request.body).not.toContain('SECRET');
  const files = git(github.bare, 'ls-tree', '-r', '--name-only', request.headRefName);
  expect([files.includes('theirs.txt'), files.includes('private.txt')]).toEqual([true, false]);

  git(other, 'fetch', '-q');
  git(other, 'switch', '-q', request.headRefName);
  const reviewers = commitFiles(other, { 'review.txt': 'A suggestion.\n' });
  git(other, 'push', '-q');
  request.body = `A note by a person.\n\n${request.body}`;
  const two = await project.add('two', '--after', one);
  expect(endings(await project.asOwner('run', '--land'))).toEqual([OPEN, OPEN]);
  expect(github.requests).toHaveLength(1);
  expect(request.body).toMatch(new RegExp(`^A note by a person[^]*${one}[^]*${two}`));
  expect(git(github.bare, 'rev-parse', `${request.headRefName}^`)).toBe(reviewers);
  await project.data('sync');
  expect(await statusOf(project, one)).toBe('proven');

  github.merge(request, 'squash');
  await project.data('sync');
  expect((await project.data('proof', two)).done).toMatchObject({
    commit: git(github.bare, 'rev-parse', 'main'),
    pullRequest: request.url,
  });
  expect(await statusOf(project, one)).toBe('done');
  expect((await project.data('sync')).sent).toBe(0);

  await project.add('three', '--after', two);
  expect(endings(await project.asOwner('run', '--land'))).toEqual([OPEN]);
  expect(git(github.bare, 'rev-parse', `${github.requests[1].headRefName}^`)).toBe(request.mergeCommit.oid);
  expect(project.git('rev-parse', 'main')).toBe(local);
});

test('closing withdraws the yes; a rebase or a merge commit gives each unit its own commit', async () => {
  const project = await pullRequestProject();
  const { github } = project;
  const ids = [await project.add('one'), await project.add('two')];
  await project.asOwner('run', '--land');
  expect((await project.asOwner('reject', ids[0], '--why', 'No')).error.hints[0]).toContain('gh pr close');

  github.requests[0].state = 'CLOSED';
  const closed = await project.json('run');
  expect([closed.exit, github.requests.length]).toEqual([3, 1]);
  expect(closed.data.units[0].message).toContain('closed without being merged');
  await project.asOwner('approve', ...ids);
  github.merge(github.requests[1], 'rebase');
  const commits = (await project.data('run')).units.map(({ commit }: any) => commit);
  expect(commits.sort()).toEqual(git(github.bare, 'rev-list', '-2', 'main').split('\n').sort());

  const [three, four] = [await project.add('three'), await project.add('four')];
  await project.asOwner('run', '--land');
  await project.data('work', 'retire', four, '--why', 'Not wanted');
  github.merge(github.requests[2], 'merge');
  await project.data('sync');
  expect([await statusOf(project, three), await statusOf(project, four)]).toEqual(['done', 'retired']);
});

test('a unit that was taken out of the branch is not done by the merge', async () => {
  const project = await pullRequestProject();
  const { github } = project;
  const one = await project.add('one');
  const two = await project.add('two', '--after', one);
  await project.asOwner('run', '--land');
  const [request] = github.requests;
  git(github.bare, 'branch', '-f', request.headRefName, `${request.headRefName}^`);
  github.merge(request, 'squash');
  expect(endings(await project.json('run', one, two))).toEqual(['Succeeded delivered', 'Succeeded delivery-held']);
});

test('a failure or a kill at any step leads to one pull request', async () => {
  const project = await pullRequestProject();
  const { github } = project;
  const id = await project.add('one');
  const hook = (script: string | null) => {
    writeFiles(github.bare, { 'hooks/pre-receive': script && `#!/bin/sh\n${script}\n` });
    if (script) chmodSync(join(github.bare, 'hooks/pre-receive'), 0o755);
  };
  const pidFile = join(project.shared, 'pid');
  async function killedRun() {
    const { child, ended } = project.start(['run', '--json']);
    writeFiles(project.shared, { pid: String(child.pid) });
    expect((await ended).exit).toBeNull();
  }

  hook('echo protected >&2; exit 1');
  expect((await project.asOwner('run', '--land')).data.units[0].message).toContain('protected');
  hook(`kill -9 $(cat ${pidFile}); exit 1`);
  await killedRun();
  hook(null);

  github.faults.PullRequestCreate = () => ({ errors: [{ message: 'Something went wrong' }] });
  expect(endings(await project.json('run'))).toEqual(['FailedBlocked pull-request-failed']);
  github.faults.PullRequestCreate = (answer) => {
    process.kill(Number(readFileSync(pidFile, 'utf8')), 'SIGKILL');
    return answer();
  };
  await killedRun();
  expect(endings(await project.json('run'))).toEqual([OPEN]);
  expect(endings(await project.json('run'))).toEqual([OPEN]);
  expect(github.requests).toHaveLength(1);
  expect(git(github.bare, 'branch', '--list', 'muster/*').trim()).toBe(github.requests[0].headRefName);
  expect([project.calls().length, await statusOf(project, id)]).toEqual([1, 'proven']);
});

test('work by hand on the local base is done only once its pull request is merged', async () => {
  const project = await pullRequestProject();
  const id = await project.add('one');
  await project.data('work', 'start', id);
  commitFiles(project.root, { 'lib/one.sh': 'one() { :; }\n', 'test/one.sh': '. ./lib/one.sh; one\n' });
  expect((await project.json('work', 'done', id)).exit).toBe(3);
  expect(endings(await project.asOwner('approve', id))).toEqual([OPEN]);
  project.github.merge(project.github.requests[0], 'squash');
  expect(endings(await project.json('run'))).toEqual(['Succeeded delivered']);
});

test("go plans on the remote's base and opens one pull request; once it is squashed, a stranger can recheck it", async () => {
  const planner = await scriptedPlanner(planOf(SHOUT, CHEER));
  const project = await pullRequestProject('', { agent: planner.agent, suite: 'node --test' }, PROJECT);
  const { github } = project;
  const other = github.clone();
  const remote = commitFiles(other, { 'theirs.txt': 'Pushed by someone else.\n' });
  git(other, 'push', '-q');
  project.git('commit', '--allow-empty', '-qm', 'Private');
  const [local, words] = [project.git('rev-parse', 'main'), briefFor(SHOUT, CHEER)];

  const first = await project.call(['go', words], { terminal: true, input: 'y\n' });
  const [request] = github.requests;
  expect(first.exit, first.text).toBe(0);
  expect(first.text).toContain(request.url);
  expect([request.title, request.body.includes(words)]).toEqual([words, true]);
  const { id } = (await project.data('brief', 'list')).items[0];
  const log = readFileSync(ownFile({ dir: join(project.root, '.git/muster') }), 'utf8');
  expect([log.includes(`"commit":"${remote}"`), log.includes(local)]).toEqual([true, false]);

  const calls = planner.calls.length;
  expect(endings(await project.json('go'))).toEqual([OPEN, OPEN]);
  github.merge(request, 'squash');
  expect(await project.data('go', id)).toMatchObject({ status: 'done' });
  expect([github.requests.length, planner.calls.length, project.git('rev-parse', 'main')]).toEqual([1, calls, local]);

  await project.data('sync');
  const stranger = strangerAt(github.bare);
  await stranger.data('sync');
  expect((await stranger.data('recheck', id)).units).toMatchObject([{ agrees: true }, { agrees: true }]);
});
