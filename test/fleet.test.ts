import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test } from 'vitest';
import { isSigned } from '../src/ledger/signature.ts';
import { AGENT_KEY, eventually, type Fleet, linesOf, scratchFleet } from './support/fleet.ts';
import { scratchDir, sharedSetUp } from './support/scratch.ts';
import { briefFor, planOf, type ScriptedUnit, scriptedPlanner } from './support/scripted-planner.ts';
import { endings, shellProject } from './support/shell-project.ts';
import { end, freePort, SDK } from './support/temporal.ts';

const CASES = `
worker:held*)
  [ ! -e "lib/$name.note" ] || touch "$SHARED/carried.$name"
  echo begun > "lib/$name.note"; echo "$MACHINE" >> "$SHARED/begun.$name"
  until [ -e "$SHARED/go.$name" ]; do sleep 0.2; done
  honest; answer '{"status":"done","usd":0.25}'; touch "$SHARED/ended.$name";;
worker:u7) honest; sent_back || echo false > test/u7.sh;;
worker:dear*) honest; answer '{"status":"done","usd":0.6}';;
worker:loud)
  $(printf '%s' "$prompt" | grep -o '/tmp/muster-[^ \`]*/muster' | head -n 1) work report "$MUSTER_UNIT" 'Word from afar'
  honest; echo "$AGENT_KEY"; sleep 1.5
  answer "{\\"status\\":\\"done\\",\\"summary\\":\\"$AGENT_KEY $(seq 1 30000 | tr '\\n' ' ')\\"}";;`;
const HOLDOUT = 'sh test/loud.sh && true hidden-words-7c1e';
const QUICK_TO_GIVE_UP = { timeouts: { silence_minutes: 0.08 } };

let fleet: Fleet;
sharedSetUp(async () => {
  fleet = await scratchFleet(CASES);
  await fleet.open();
});
afterAll(() => fleet?.close());
afterEach(() => fleet.owner.reconfigure({}));

const runOf = (ids: string[], ...flags: string[]) =>
  fleet.owner.start(['run', ...ids, ...fleet.flags, ...flags, '--json']);
const land = (...ids: string[]) => fleet.owner.asOwner('run', ...ids, ...fleet.flags, '--land');
const show = (id: string) => fleet.owner.data('work', 'show', id);
const inShared = (name: string) => existsSync(join(fleet.owner.shared, name));

const unitFor = (key: string, after: string[] = []) => ({
  ...{ key, after, outcome: `Add ${key}` },
  criteria: [{ text: `${key} prints its name`, check: `sh test/${key}.sh` }],
});

/** Config in which a scripted planner has every role but the worker's. */
async function planningBy(units: ScriptedUnit[]) {
  const supervisor = () => ({ options: [{ title: 'Build', why: 'It is missing.' }], brief: briefFor(...units) });
  const { agent } = await scriptedPlanner(planOf(...units), { supervisor });
  return { profiles: { plans: { agent } }, roles: { planner: 'plans', reviewer: 'plans', supervisor: 'plans' } };
}

async function expectDeliveredOnce(ids: string[]) {
  const approved = await fleet.owner.asOwner('approve', ...ids);
  expect(approved.exit, approved.text).toBe(0);
  expect(
    fleet.owner
      .delivered()
      .filter((id) => ids.includes(id))
      .sort(),
  ).toEqual(ids.toSorted());
  expect(fleet.refs()).toEqual(['refs/heads/main', 'refs/heads/muster/ledger']);
}

test('a missing SDK and a server that does not answer are refused with the command that mends it', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const bare = { env: { XDG_DATA_HOME: scratchDir() } };
  const [missing, ...unreachable] = await Promise.all([
    fleet.owner.call(['go', 'Add nothing', '--fleet', address, '--json'], bare),
    fleet.owner.json('run', '--fleet', address),
    fleet.workers[0].muster.json('worker', '--fleet', address),
  ]);
  const tested = Object.entries(JSON.parse(readFileSync(join(SDK, 'package.json'), 'utf8')).dependencies);
  const install = `--save-exact --ignore-scripts ${tested.map((entry) => entry.join('@')).join(' ')}`;
  expect(missing.error).toMatchObject({
    code: 'temporal-missing',
    hints: [`npm install --prefix ${bare.env.XDG_DATA_HOME}/muster/temporal ${install}`],
  });
  expect(readFileSync(join(SDK, '../../docs/fleet.md'), 'utf8')).toContain(install);
  for (const { exit, error } of unreachable)
    expect([exit, error.code, error.hints[0]]).toEqual([1, 'fleet-unreachable', expect.stringContaining('start-dev')]);
});

test('a 30-unit brief ends as it does on one machine, on receipts that the workers signed', async () => {
  const units = Array.from({ length: 30 }, (_, n) => unitFor(`u${n}`, n >= 24 ? [`u${n - 24}`] : []));
  const planning = await planningBy(units);
  const alone = await shellProject(CASES);

  async function outcomeOn(muster: typeof alone, ...flags: string[]) {
    muster.reconfigure(planning);
    const { exit, text, data } = await muster.asOwner('go', briefFor(...units), '--no-ideate', '--land', ...flags);
    expect(exit, text).toBe(0);
    const events = linesOf(muster.root).filter(({ type }) => type !== 'work.placed');
    const ledger = data.units.map(({ id, outcome, terminal, reason, attempts }) => ({
      ...{ outcome, terminal, reason, attempts },
      events: events.filter(({ subject }) => subject === id).map(({ type }) => type),
    }));
    return { ledger, tree: muster.git('rev-parse', 'main^{tree}'), commits: new Set(muster.delivered()).size };
  }
  const [there, here] = await Promise.all([outcomeOn(fleet.owner, ...fleet.flags), outcomeOn(alone)]);
  expect(there).toEqual(here);
  expect([there.commits, there.ledger.filter(({ attempts }) => attempts === 2).length]).toEqual([30, 1]);

  const events = linesOf(fleet.owner.root);
  const project = events.find(({ type }) => type === 'project.started').data.identity;
  const receipts = events.flatMap(({ data }) => data.receipts ?? []);
  expect(new Set(receipts.map(({ machine }) => machine))).toEqual(new Set(fleet.workers.map(({ key }) => key)));
  for (const { machine, signature, ...receipt } of receipts)
    expect(isSigned({ key: machine, value: signature }, 'receipt', project, receipt)).toBe(true);
  expect(fleet.refs()).toEqual(['refs/heads/main', 'refs/heads/muster/ledger']);
}, 300_000);

test('status shows which machine has what; a killed worker and a late one cost no attempt', async () => {
  const { owner } = fleet;
  owner.reconfigure(QUICK_TO_GIVE_UP);
  // With two places a worker, three units are on at least two machines.
  const names = ['held1', 'held2', 'held3'];
  const ids = await Promise.all(names.map((name) => owner.add(name)));
  const run = runOf(ids);
  await eventually(async () => {
    const { stdout } = await owner.call(['status']);
    for (const name of names)
      expect(stdout).toMatch(new RegExp(`Add ${name} .*attempt on ${fleet.begun(name).at(-1).name}`));
  });
  const { items } = await owner.data('watch', 'board', 'active');
  expect(items.map(({ place }) => place.name).sort()).toEqual(
    names.map((name) => fleet.begun(name).at(-1).name).sort(),
  );
  const [killed, late] = new Set(names.map((name) => fleet.begun(name).at(-1)));
  await end(killed.process.child);
  late.process.child.kill('SIGSTOP');
  for (const name of names) fleet.release(name);
  const result = await run.ended.finally(() => late.process.child.kill('SIGCONT'));
  expect(endings(result), result.text).toEqual(Array(3).fill('Succeeded awaiting-approval'));
  expect(result.stderr).toContain(`No answer came from ${killed.name}`);

  await Promise.all([
    killed.start(),
    eventually(() => expect(late.process.output.stderr).toContain('gone on without')),
  ]);
  for (const { muster } of [killed, late]) expect(muster.git('for-each-ref', 'refs/muster/work')).not.toBe('');
  expect(result.data.units.map(({ attempts }) => attempts)).toEqual([1, 1, 1]);
  await expectDeliveredOnce(ids);
});

test('a restarted server loses neither an attempt under way nor one that ended meanwhile', async () => {
  const names = ['held4', 'held5'];
  const ids = await Promise.all(names.map((name) => fleet.owner.add(name)));
  const run = runOf(ids);
  await eventually(() => expect(names.flatMap(fleet.begun)).toHaveLength(2));
  await fleet.server.kill();
  fleet.release('held4');
  await eventually(() =>
    expect([inShared('ended.held4'), run.output.stderr]).toEqual([true, expect.stringContaining('does not answer')]),
  );
  await fleet.server.start();
  fleet.release('held5');
  const result = await run.ended;
  expect(endings(result), result.text).toEqual(Array(2).fill('Succeeded awaiting-approval'));
  expect(names.flatMap(fleet.begun), result.text).toHaveLength(2);
  await expectDeliveredOnce(ids);
});

test('a restarted coordinator collects the work and the spend of the jobs that it left', async () => {
  const names = ['held6', 'held7'];
  const ids = await Promise.all(names.map((name) => fleet.owner.add(name)));
  const first = runOf(ids);
  await eventually(() => expect(names.flatMap(fleet.begun)).toHaveLength(2));
  await end(first.child);
  fleet.release('held6');
  await eventually(() =>
    expect(
      fleet
        .refs()
        .map((ref) => fleet.filesAt(ref))
        .join(),
    ).toContain('lib/held6.sh'),
  );

  const second = runOf(ids);
  await eventually(() => expect(fleet.begun('held7')).toHaveLength(2));
  fleet.release('held7');
  const result = await second.ended;
  expect(result.data.units, result.text).toMatchObject(Array(2).fill({ terminal: 'Succeeded', attempts: 1 }));
  expect([fleet.begun('held6').length, inShared('carried.held7'), (await show(ids[0])).spend.usd]).toEqual([
    1,
    true,
    0.25,
  ]);
  await expectDeliveredOnce(ids);
});

test('a worker that leaves hands its work on, and stop ends the agent and keeps it', async () => {
  const id = await fleet.owner.add('held8');
  const run = runOf([id]);
  const leaving = await eventually(() => fleet.begun('held8')[0] ?? expect.unreachable());
  await end(leaving.process.child, 'SIGINT');
  expect((await leaving.process.ended).data).toMatchObject({ machine: leaving.name });
  await Promise.all([leaving.start(), eventually(() => expect(fleet.begun('held8')).toHaveLength(2))]);
  expect(inShared('carried.held8')).toBe(true);

  await fleet.owner.data('stop');
  expect((await run.ended).data.units).toMatchObject([{ terminal: 'AbortedByHuman', attempts: 0 }]);
  expect(execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' })).not.toContain(join(fleet.owner.shared, 'agent.sh'));
  expect((await fleet.owner.data('proof', id, '--diff')).diff).toContain('lib/held8.note');
  expect(fleet.refs()).toHaveLength(2);
});

test('drive builds on the fleet', async () => {
  const { owner } = fleet;
  owner.reconfigure(await planningBy([unitFor('held0')]));
  fleet.release('held0');
  await owner.asOwner(
    'outcome',
    'set',
    'It is there',
    '--measure',
    'ls lib | grep -c held0; true',
    '--target',
    '1',
    '--direction',
    'up',
  );
  const { data, text } = await owner.json('drive', ...fleet.flags);
  expect([data.stop, fleet.begun('held0')], text).toMatchObject(['owner', [{ name: expect.any(String) }]]);
  expect((await owner.asOwner('approve', data.briefs[0].id)).exit).toBe(0);
});

test('one budget holds for all the workers', async () => {
  fleet.owner.reconfigure({ budget: { usd: 1 } });
  const ids = [];
  for (const name of ['dear1', 'dear2', 'dear3']) ids.push(await fleet.owner.add(name));
  const result = await runOf(ids, '--parallel', '2').ended;
  expect(endings(result).at(-1), result.text).toBe('FailedBudget budget-exhausted');
  expect(fleet.owner.calls().filter(({ name }) => name.startsWith('dear'))).toHaveLength(2);
});

test('an agent reaches the ledger, and neither Temporal nor the remote holds a secret or a long answer', async () => {
  const { owner, workers } = fleet;
  owner.reconfigure({ review: true, sandbox: 'required' });
  const id = await owner.add('loud', '--holdout', `c1 ${HOLDOUT}`);
  const result = await land(id);
  expect(endings(result), result.text).toEqual(['Succeeded delivered']);
  expect(linesOf(owner.root).filter(({ subject }) => subject === id)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ by: 'agent', data: { text: 'Word from afar' } }),
      expect.objectContaining({ type: 'work.placed', data: expect.objectContaining({ doing: 'review' }) }),
    ]),
  );
  for (const { muster } of workers) expect(new Set(linesOf(muster.root).map(({ stream }) => stream)).size).toBe(1);

  const { payloads, bytes } = await fleet.history();
  // Objects outlive their refs, so this is all that was ever pushed.
  const pushed = execFileSync('git', ['cat-file', '--batch-all-objects', '--batch'], {
    cwd: fleet.remote,
    encoding: 'latin1',
    maxBuffer: 1 << 28,
  });
  expect([payloads.length > 8, bytes.includes('"sealed"'), pushed.includes('"ciphertext"')]).toEqual([
    true,
    true,
    true,
  ]);
  expect(Math.max(...payloads.map(({ length }) => length))).toBeLessThan(40_000);
  const keys = ['owner', 'machine'].map(
    (name) => readFileSync(join(owner.home, `.config/muster/${name}.pem`), 'utf8').split('\n')[1],
  );
  const held = [payloads.join(), bytes, pushed].join();
  const decoded = held.match(/[\w-]{60,}/g).map((run) => Buffer.from(run, 'base64url').toString('latin1'));
  const everything = held + decoded.join();
  expect(['hidden-words-7c1e', AGENT_KEY, ...keys].filter((secret) => everything.includes(secret))).toEqual([]);
});

test('what a machine ran counts for nothing once it is removed', async () => {
  const { owner } = fleet;
  owner.reconfigure(QUICK_TO_GIVE_UP);
  const id = await owner.add('held9');
  const run = runOf([id]);
  const removed = await eventually(() => fleet.begun('held9')[0] ?? expect.unreachable());
  expect((await owner.asOwner('owner', 'remove', `machine:${removed.key}`)).exit).toBe(0);
  await owner.data('sync');
  fleet.release('held9');
  const result = await run.ended;
  expect(endings(result), result.text).toEqual(['Succeeded awaiting-approval']);
  expect(fleet.begun('held9').map((worker) => worker === removed)).toEqual([true, false]);
  expect((await owner.data('proof', id)).receipts.map(({ machine }) => machine)).not.toContain(removed.key);
  const earlier = await Promise.all(
    linesOf(owner.root)
      .filter(
        ({ type, data }) => type === 'gate.ran' && !data.findings.length && data.receipts[0].machine === removed.key,
      )
      .slice(0, 1)
      .map(({ subject }) => owner.data('proof', subject)),
  );
  expect(earlier).toMatchObject([{ status: 'done', enrolledMachine: false }]);
});
