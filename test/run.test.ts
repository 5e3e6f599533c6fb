import { execSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { musterIn } from './support/muster.ts';
import { scratchDir, scratchRepository, writeFiles } from './support/scratch.ts';
import { endings, leftovers, shellProject } from './support/shell-project.ts';

describe('a run', () => {
  test('builds in the sandbox, sends a false "done" back, waits for the owner and delivers one commit a unit', async () => {
    const project = await shellProject(
      'worker:liar) if sent_back; then honest; else test_for liar; fi;;\nworker:late) test -f lib/early.sh && honest;;',
      { sandbox: 'required', review: true },
    );
    const early = await project.add('early');
    const ids = [early, await project.add('liar'), await project.add('late', '--after', early)];

    const run = await project.json('run');
    expect(run.exit).toBe(3);
    expect(endings(run)).toEqual(Array(3).fill('Succeeded awaiting-approval'));
    expect(run.data.units.map((unit) => unit.attempts)).toEqual([1, 2, 1]);
    expect(run.stderr).toContain('sandbox on (bubblewrap)');
    expect(project.delivered()).toEqual([]);
    expect((await project.data('work', 'show', early)).status).toBe('proven');

    const command = run.data.next.split(' ').slice(1);
    const byAgent = await project.json(...command);
    expect([byAgent.exit, byAgent.error.hints]).toEqual([3, [run.data.next]]);
    const approved = await project.asOwner(...command);
    expect(approved.exit).toBe(0);
    expect(project.delivered().toSorted()).toEqual(ids.toSorted());
    expect(project.delivered().indexOf(ids[2])).toBeGreaterThan(project.delivered().indexOf(early));
    expect(project.git('status', '--porcelain')).toBe('?? muster.yaml');
    expect(leftovers(project)).toEqual([]);

    const proof = await project.data('proof', ids[1]);
    const own = proof.receipts.filter((receipt) => receipt.criterion === 'c1');
    expect(own).toContainEqual(expect.objectContaining({ step: 'before', passed: false }));
    expect(own.at(-1)).toMatchObject({ passed: true, tree: project.git('rev-parse', 'main^{tree}') });
    expect(proof.criteria[0].state).toBe('proved');
  });

  test('asks once at a terminal, and a no delivers nothing', async () => {
    const project = await shellProject();
    const ids = [
      await project.add('one'),
      await project.add('two', '--criteria', 'It reads well', '--owner', 'c2 person'),
    ];
    const refused = await project.call(['run'], { terminal: true, input: 'n\n' });
    expect([refused.exit, project.delivered()]).toEqual([3, []]);
    const agreed = await project.call(['run'], { terminal: true, input: 'y\n' });
    expect(agreed.text.match(/\[y\/N\]/g)).toHaveLength(1);
    expect([agreed.exit, project.delivered().toSorted()]).toEqual([0, ids.toSorted()]);
    expect((await project.data('work', 'show', ids[1])).criteria.map(({ state }) => state)).toEqual([
      'proved',
      'confirmed',
    ]);
    expect(project.calls()).toHaveLength(2);
  });

  test("gives a worker its own criteria and the failing output, and never another unit's or a holdout", async () => {
    const project = await shellProject(
      `worker:one) if sent_back; then honest; else echo 'echo the-telling-line; exit 1' > test/one.sh; fi;;`,
    );
    await project.add('one', '--holdout', 'c1 . ./lib/one.sh # hidden-words');
    await project.add('two');
    expect((await project.asOwner('run', '--land')).exit).toBe(0);
    const prompts = project
      .calls()
      .filter(({ name }) => name === 'one')
      .map(({ prompt }) => prompt);
    expect(prompts[0]).toContain('sh test/one.sh');
    expect(prompts[1]).toContain('the-telling-line');
    expect(prompts.join()).not.toMatch(/test\/two\.sh|hidden-words/);
  });

  test('ends each kind of failure in its own terminal state, keeps the work, and still delivers the rest', async () => {
    const project = await shellProject(
      `worker:never) test_for never;;
       worker:unsafe) honest; echo 'review: false' > muster.yaml; answer '{"status":"blocked"}';;
       worker:stuck) answer '{"status":"blocked","reason":"Which currency?"}';;
       worker:wrong) answer '{"status":"criterion-wrong","summary":"c1 contradicts base"}';;`,
      { attempts: 2 },
    );
    const never = await project.add('never');
    for (const name of ['unsafe', 'stuck', 'wrong', 'fine']) await project.add(name);
    await project.add('later', '--after', never);
    await project.data('work', 'add', 'Unchecked', '--criteria', 'It works');
    await project.add('partly', '--criteria', 'It is documented');

    const run = await project.asOwner('run', '--land');
    expect([run.exit, run.ok]).toEqual([1, true]);
    expect(endings(run)).toEqual([
      'FailedBudget attempts-exhausted',
      'FailedSafety policy',
      'FailedBlocked worker-blocked',
      'FailedSpecGap criterion-disputed',
      'Succeeded delivered',
      'FailedBlocked dependency',
      'FailedUnverifiable no-check',
      'FailedUnverifiable criteria-uncovered',
    ]);
    expect(project.delivered()).toEqual([run.data.units[4].id]);
    expect(run.data.units[2].message).toBe('Which currency?');
    expect(project.git('show', `${run.data.units[0].ref}:test/never.sh`)).toContain('never');
    expect(
      project
        .calls()
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['fine', 'never', 'never', 'partly', 'stuck', 'unsafe', 'wrong']);

    await project.json('run');
    await project.json('run', never, run.data.units[1].id);
    expect(project.calls()).toHaveLength(7);
    expect((await project.json('resume', never, '--attempts', '1')).exit).toBe(3);
    expect((await project.json('resume', run.data.units[1].id)).exit).toBe(3);
    await project.asOwner('resume', never, '--attempts', '1');
    expect(project.calls()).toHaveLength(8);
  });

  test("passes an owner's answer and an owner's no on to the next worker", async () => {
    const project = await shellProject(
      `worker:one) case $prompt in *Euros*) honest; sent_back && echo 'notes' > NOTES;; *) answer '{"status":"blocked","summary":"Which currency?"}';; esac;;`,
      { attempts: 1 },
    );
    const id = await project.add('one');
    await project.json('run');
    await project.data('work', 'unblock', id, '--why', 'Euros.');
    const first = await project.json('run');
    expect((await project.asOwner('reject', id, '--why', 'Add notes, please')).exit).toBe(0);
    await project.json('run');
    expect(project.calls().at(-1).prompt).toContain('Add notes, please');
    const stale = await project.asOwner(...first.data.next.split(' ').slice(1));
    expect([stale.error.code, project.delivered()]).toEqual(['changed-since-shown', []]);
    await project.asOwner('approve', id);
    expect(project.git('show', 'main:NOTES')).toBe('notes');
  });

  test('asks the owner before old tests change, and then needs no new attempt', async () => {
    const project = await shellProject(
      `worker:one) honest; sed -i 's/echo base/echo next/' lib/base.sh; sed -i 's/= base/= next/' test/base.sh; answer '{"status":"needs-exemption","summary":"base now says next"}';;`,
    );
    const id = await project.add('one');
    const run = await project.asOwner('run', '--land');
    expect([run.exit, endings(run), run.data.next]).toEqual([
      3,
      ['FailedBlocked needs-exemption'],
      `muster approve ${id}`,
    ]);
    expect((await project.json('work', 'allow', id, 'test/base.sh')).exit).toBe(3);
    const allowed = await project.asOwner('approve', id);
    expect(allowed.data.units[0].notes.join()).toContain('test/base.sh');
    await project.asOwner('approve', id);
    expect([project.delivered(), project.calls().length]).toEqual([[id], 1]);
  });

  test('lets a reviewer veto, rule on criteria with no command, and never pass by silence', async () => {
    const project = await shellProject(
      `worker:one) honest; sent_back && echo docs > DOCS;;
       reviewer:one) if [ -f DOCS ]; then answer '{"verdict":"approve","criteria":[{"criterion":"c2","met":true,"why":"DOCS"}]}'; else answer '{"verdict":"veto","reasons":["No docs"]}'; fi;;
       reviewer:mute) ;;`,
      { review: true },
    );
    const id = await project.add('one', '--criteria', 'It is documented');
    await project.add('mute');
    await project.add('auth');
    const run = await project.asOwner('run', '--land');
    expect(endings(run)).toEqual(['Succeeded delivered', 'FailedUnverifiable reviewer-failed', 'Succeeded delivered']);
    expect(run.data.units[1]).toMatchObject({
      message: expect.stringMatching(/\$MUSTER_RESULT.*review: false/s),
      next: `muster resume ${run.data.units[1].id}`,
    });
    expect((await project.data('work', 'show', id)).criteria[1].state).toBe('reviewed');
    expect(project.calls('reviewer').filter(({ name }) => name === 'auth')).toHaveLength(2);
  });

  test('holds to the budget, across runs too', async () => {
    const project = await shellProject(`worker:*) test_for $name; answer '{"status":"done","usd":0.6}';;`, {
      attempts: 10,
      budget: { usd: 1 },
    });
    await project.add('one');
    const run = await project.json('run');
    expect([endings(run), run.data.spend.usd]).toEqual([['FailedBudget budget-exhausted'], 1.2]);
    expect(endings(await project.json('run'))).toEqual(['FailedBudget budget-exhausted']);
    expect(project.calls()).toHaveLength(2);
    project.reconfigure({ budget: { usd: 1.5 } });
    await project.json('run');
    expect(project.calls()).toHaveLength(3);
  });

  test('judges what a hung agent left, and uses the stronger profile last', async () => {
    const project = await shellProject(
      'worker:hangs) honest; sleep 600;;\nworker:hard) [ "$MUSTER_MODEL" = big ] && honest;;',
      {
        attempts: 2,
        timeouts: { agent_minutes: 0.05 },
        profiles: { strong: { model: 'big' } },
        roles: { last_attempt: 'strong' },
      },
    );
    await project.add('hangs');
    await project.add('hard');
    const run = await project.json('run');
    expect(run.data.units.map(({ terminal, attempts }) => [terminal, attempts])).toEqual([
      ['Succeeded', 1],
      ['Succeeded', 2],
    ]);
  });

  test("runs the project's commit hook, and sends back what it refuses", async () => {
    const project = await shellProject('worker:one) honest; if sent_back; then rm TODO; else echo x > TODO; fi;;');
    writeFiles(project.root, {
      '.git/hooks/pre-commit': '#!/bin/sh\n[ ! -f TODO ] || { echo "no TODO files"; exit 1; }\n',
    });
    chmodSync(join(project.root, '.git/hooks/pre-commit'), 0o755);
    await project.add('one');
    expect((await project.json('run')).data.units[0]).toMatchObject({ terminal: 'Succeeded', attempts: 2 });
    expect(project.calls()[1].prompt).toContain('no TODO files');
  });

  test("serves a confined worker's commands from outside, but only a worker's", async () => {
    const project = await shellProject(
      'worker:one) honest; "$TMPDIR/muster" work propose "Tidy up" > /dev/null; "$TMPDIR/muster" work retire "$MUSTER_UNIT" --why no 2> SAID;;',
      { sandbox: 'required' },
    );
    await project.add('one');
    await project.asOwner('run', '--land');
    expect(readFileSync(join(project.root, 'SAID'), 'utf8')).toContain('not open to this caller');
    expect((await project.data('work', 'list')).items).toMatchObject([{ outcome: 'Tidy up', status: 'proposed' }]);
  });
});

describe('before any spend', () => {
  test.each([
    [{ agent: undefined }, 'no-agent'],
    [{ agent: 'claude' }, 'agent-missing'],
    [{ paralel: 2 }, 'bad-config'],
    [{ setup: 'exit 7' }, 'setup-failed'],
  ])('%o is refused as %s, with a command to type', async (config, code) => {
    const project = await shellProject();
    await project.add('one');
    project.reconfigure(config);
    const { exit, error } = await project.json('run');
    expect([exit, error.code, error.hints.length > 0, project.calls()]).toEqual([1, code, true, []]);
    expect(leftovers(project)).toEqual([]);
  });

  test('an agent script that no worktree will have is refused, and its hint mends that', async () => {
    const project = await shellProject('', { agent: { command: 'sh ./tools/agent.sh' }, copy: ['.env'] });
    await project.add('one');
    writeFiles(project.root, { 'tools/agent.sh': `. ${project.shared}/agent.sh` });
    const { error } = await project.json('run');
    expect(error).toMatchObject({ code: 'agent-missing', message: expect.stringContaining('not committed') });
    execSync(error.hints[0], { cwd: project.root });
    const run = await project.json('run');
    expect(endings(run)).toEqual(['Succeeded awaiting-approval']);
    expect(run.stderr).toContain('`copy` in muster.yaml names .env, which this checkout does not have.');
  });

  test('a repository with no commits is refused', async () => {
    const muster = musterIn(scratchRepository().root, scratchDir());
    muster.configure({ agent: { command: 'true' } });
    await muster.data('init');
    await muster.data('work', 'add', 'One', '--criteria', 'One', '--check', 'c1 false');
    expect((await muster.json('run')).error).toMatchObject({
      code: 'no-commits',
      hints: [expect.stringContaining('git commit')],
    });
  });

  test("--land is the owner's, and does not outlast a looser config", async () => {
    const project = await shellProject('worker:one) [ -f "$SHARED/go" ] && honest;;', { attempts: 1, review: true });
    await project.add('one');
    const byAgent = await project.call(['run', '--land', '--json'], { terminal: true, env: { CLAUDECODE: '1' } });
    expect([byAgent.exit, byAgent.error.hints, project.calls()]).toEqual([3, ['muster run --land'], []]);
    await project.asOwner('run', '--land');
    writeFiles(project.shared, { go: '' });
    project.reconfigure({ attempts: 2, review: false });
    expect([endings(await project.json('run')), project.delivered()]).toEqual([['Succeeded awaiting-approval'], []]);
  });
});
