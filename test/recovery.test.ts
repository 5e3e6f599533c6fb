import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { writeFiles } from './support/scratch.ts';
import { endings, leftovers, shellProject } from './support/shell-project.ts';

const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000, interval: 10 });
// Other tests' sandboxes name every folder in /tmp on their command lines.
const processesIn = (folder: string) =>
  execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(folder) && !line.includes('bwrap'));

function eventsOf(root: string) {
  const dir = join(root, '.git/muster/log');
  return readdirSync(dir).flatMap((file) =>
    readFileSync(join(dir, file), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  );
}

// Loaded into the runner: it dies by SIGKILL just after, or just before, its Nth write to the ledger reaches the disk.
const KILLER = `const fs = require('node:fs');
const { fdatasyncSync, appendFileSync } = fs;
let left = Number(process.env.KILL_AT);
const die = () => --left === 0 && process.kill(process.pid, 'SIGKILL');
if (process.env.KILL_WHEN === 'after') fs.fdatasyncSync = (file) => { fdatasyncSync(file); die(); };
else fs.appendFileSync = (file, data) => { if (typeof file === 'number' && (!process.env.KILL_ON || data.includes(process.env.KILL_ON))) die(); appendFileSync(file, data); };
delete process.env.NODE_OPTIONS;`;

test('killed at every step of a ten-unit run, it loses nothing and delivers nothing twice', {
  timeout: 400_000,
}, async () => {
  const project = await shellProject('', { attempts: 50, parallel: 3 });
  writeFiles(project.shared, { 'killer.cjs': KILLER });
  const ids: string[] = [];
  for (let n = 0; n < 10; n++) ids.push(await project.add(`unit${n}`, ...(n % 3 === 2 ? ['--after', ids[n - 1]] : [])));
  const dying = (env: object) => ({ env: { NODE_OPTIONS: `--require ${project.shared}/killer.cjs`, ...env } });
  await project.call(['run', '--land'], { ...dying({ KILL_AT: 1, KILL_WHEN: 'after' }), terminal: true });

  // A restart writes a few times before it gets anywhere new, so the point of death keeps moving on.
  const diedAfter = new Set<string>();
  let round = 0;
  for (; !eventsOf(project.root).some(({ type }) => type === 'landing.began'); round++) {
    const isLast = eventsOf(project.root).filter(({ type }) => type === 'work.proven').length >= 10;
    const env = isLast
      ? { KILL_AT: 1, KILL_ON: 'work.delivered' }
      : { KILL_AT: 1 + ((round * 5) % 17), KILL_WHEN: round % 3 ? 'after' : 'before' };
    await project.call(['run'], dying(env));
    diedAfter.add(eventsOf(project.root).at(-1).type);
  }
  const run = await project.json('run');

  expect([...diedAfter]).toEqual(
    expect.arrayContaining(['work.claimed', 'attempt.started', 'attempt.ended', 'gate.ran']),
  );
  expect([run.exit, project.delivered().toSorted()]).toEqual([0, ids.toSorted()]);
  const events = eventsOf(project.root);
  expect(
    events
      .filter(({ type }) => type === 'work.delivered')
      .map(({ subject }) => subject)
      .sort(),
  ).toEqual(ids.toSorted());
  expect(events.filter(({ type }) => type === 'work.spent').length).toBeGreaterThanOrEqual(project.calls().length);
  expect([leftovers(project), project.git('status', '--porcelain')]).toEqual([[], '?? muster.yaml']);
  expect(processesIn(project.shared)).toEqual([]);
});

test.each(['before', 'after'])('killed %s the branch moves, it delivers once', async (when) => {
  const project = await shellProject();
  writeFiles(project.shared, { 'killer.cjs': KILLER });
  const id = await project.add('one');
  await project.json('run');
  const env = when === 'after' ? { KILL_AT: '1', KILL_ON: 'work.delivered' } : { KILL_AT: '2', KILL_WHEN: 'after' };
  await project.call(['approve', id], {
    terminal: true,
    env: { ...env, NODE_OPTIONS: `--require ${project.shared}/killer.cjs` },
  });
  expect([eventsOf(project.root).at(-1).type, project.delivered()]).toEqual([
    'landing.began',
    when === 'after' ? [id] : [],
  ]);
  expect([endings(await project.json('run')), project.delivered()]).toEqual([['Succeeded delivered'], [id]]);
});

test('a killed attempt keeps its work, counts against the cap, and leaves no process', async () => {
  const project = await shellProject(
    'worker:*) [ $name = good ] && honest || test_for $name; touch "$SHARED/$name"; exec sh -c "sleep 600; : $SHARED";;',
    { attempts: 1 },
  );
  await project.add('good');
  await project.add('bad');
  const run = project.start(['run']);
  await until(() => ['good', 'bad'].every((name) => existsSync(join(project.shared, name))));
  run.child.kill('SIGKILL');
  await run.ended;
  expect(leftovers(project)).toContainEqual(expect.stringContaining('/work/'));
  expect(endings(await project.json('run'))).toEqual([
    'Succeeded awaiting-approval',
    'FailedBudget attempts-exhausted',
  ]);
  expect([project.calls().length, processesIn(project.shared), leftovers(project)]).toEqual([2, [], []]);
});

test.each(['interrupt', 'stop'])('on %s it keeps the work and costs no attempt', async (how) => {
  const project = await shellProject(
    'worker:one) if [ -f HALF ]; then honest; else touch HALF "$SHARED/began"; sleep 600; fi;;',
    { attempts: 1, parallel: 1 },
  );
  await project.add('one');
  await project.add('two');
  const run = project.start(['run', '--json']);
  await until(() => existsSync(join(project.shared, 'began')));
  if (how === 'stop') await project.data('stop');
  else run.child.kill('SIGINT');
  const stopped = await run.ended;
  expect([stopped.exit, stopped.data.units.map(({ terminal }) => terminal)]).toEqual([
    1,
    ['AbortedByHuman', 'AbortedByHuman'],
  ]);
  expect(leftovers(project)).toEqual([]);
  expect(endings(await project.json(how === 'stop' ? 'resume' : 'run'))).toEqual(
    Array(2).fill('Succeeded awaiting-approval'),
  );
});

test('several runs share the units, each built once', async () => {
  const project = await shellProject('worker:*) sleep 0.3; honest;;', { parallel: 2 });
  const ids: string[] = [];
  for (let n = 0; n < 6; n++) ids.push(await project.add(`unit${n}`, ...(n === 5 ? ['--after', ids[0]] : [])));
  const runs = await Promise.all([1, 2, 3].map(() => project.asOwner('run', '--land')));
  expect(runs.map(({ exit }) => exit)).toEqual([0, 0, 0]);
  expect([project.calls().length, project.delivered().toSorted()]).toEqual([6, ids.toSorted()]);
});

test('a run that wakes after its unit was taken from it cannot deliver', async () => {
  const project = await shellProject(
    'worker:one) if mkdir "$SHARED/first"; then while [ ! -f "$SHARED/go" ]; do sleep 0.05; done; echo late > LATE; fi; honest;;',
  );
  const id = await project.add('one');
  const late = project.start(['run', '--json']);
  await until(() => existsSync(join(project.shared, 'first')));
  late.child.kill('SIGSTOP');
  await project.data('stop', id);
  await project.asOwner('resume', id, '--land');
  writeFiles(project.shared, { go: '' });
  late.child.kill('SIGCONT');
  await late.ended;
  expect([project.delivered(), existsSync(join(project.root, 'LATE'))]).toEqual([[id], false]);
  expect((await project.data('work', 'show', id)).spend.calls).toBe(2);
});

test('a usage limit pauses the agent until it lifts, and costs no attempt', async () => {
  const project = await shellProject('', { agent: 'claude', attempts: 1 });
  // Stands in for Claude Code, since a scripted model cannot make the real one report a subscription's limit.
  const claude = `#!/bin/sh
case $1 in auth) echo '{"loggedIn":true,"authMethod":"api_key"}'; exit;; --version) echo 2.1.0; exit;; esac
cat > /dev/null
if mkdir ${project.shared}/limited 2> /dev/null; then
  lifts=$(( $(date +%s) + 2 )); echo $lifts > ${project.shared}/lifts
  echo '{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":'$lifts'}}'
  echo '{"type":"result","subtype":"success","is_error":true,"api_error_status":429,"result":"Limit reached"}'
else
  date +%s > ${project.shared}/again
  echo 'one() { echo one; }' > lib/one.sh; echo '. ./lib/one.sh; [ "$(one)" = one ]' > test/one.sh
  echo '{"type":"result","subtype":"success","is_error":false,"result":"Done","total_cost_usd":0.1,"usage":{"input_tokens":5,"output_tokens":5}}'
fi`;
  writeFiles(project.shared, { 'bin/claude': claude });
  chmodSync(join(project.shared, 'bin/claude'), 0o755);
  await project.add('one');
  const run = await project.call(['run', '--json'], {
    env: { PATH: `${project.shared}/bin:/usr/bin:/bin`, ANTHROPIC_API_KEY: 'made-up' },
  });
  expect(run.data.units).toMatchObject([{ terminal: 'Succeeded', attempts: 1 }]);
  const time = (name: string) => Number(readFileSync(join(project.shared, name), 'utf8'));
  expect(time('again')).toBeGreaterThanOrEqual(time('lifts'));
});
