// Times one set of units with a waiting agent on one worker, and on three. It needs what scripts/prepare-tests.sh installs.
// Usage: tsx bench/fleet.ts [units] [seconds that the agent waits]
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { end, installSdk, temporalServer } from '../test/support/temporal.ts';
import { benchProject, MUSTER } from './scratch.ts';
import { addUnit, shellFiles } from './shell-units.ts';

const [UNITS = 12, AGENT_SECONDS = 60] = process.argv.slice(2).map(Number);
const AGENTS_A_WORKER = 2;

async function measure(workers: number) {
  const project = benchProject(shellFiles({ parallel: AGENTS_A_WORKER, agentSeconds: AGENT_SECONDS }));
  const { dir, run } = project;
  const remote = join(dir, 'remote.git');
  run('git', 'clone', '-q', '--bare', '.', remote);
  run('git', 'remote', 'add', 'origin', remote);
  installSdk(dir);
  await project.asOwner('init');
  for (let n = 0; n < UNITS; n++) addUnit(project, `unit${n}`);
  project.muster('sync');

  const machines = Array.from({ length: workers }, (_, n) => ({
    cwd: join(dir, `clone${n}`),
    env: { ...project.env, HOME: join(dir, `home${n}`) },
  }));
  for (const [n, machine] of machines.entries()) {
    run('git', 'clone', '-q', remote, machine.cwd);
    installSdk(machine.env.HOME);
    const muster = (...args: string[]) => String(execFileSync(process.execPath, [MUSTER, ...args], machine));
    muster('sync');
    await project.asOwner('owner', 'enrol', /machine:\S+/.exec(muster('owner', 'enrol'))?.[0] ?? '', '--name', `w${n}`);
  }
  project.muster('sync');

  const server = await temporalServer(dir);
  const fleet = ['--fleet', server.address];
  const children = machines.map((machine) => spawn(process.execPath, [MUSTER, 'worker', ...fleet], machine));
  try {
    await Promise.all(children.map(({ stderr }) => once(stderr, 'data').then(() => stderr.resume())));
    const { data, seconds } = await project.asOwner('run', '--land', ...fleet);
    assert.equal(run('git', 'rev-list', '--count', 'main').trim(), String(UNITS + 1), JSON.stringify(data));
    console.log(`${workers} worker(s): ${UNITS} units in ${seconds.toFixed(1)} s`);
    return seconds;
  } finally {
    await Promise.all(children.map((child) => end(child, 'SIGINT')));
    await server.kill();
  }
}

const [one, three] = [await measure(1), await measure(3)];
console.log(`Three workers give ${(one / three).toFixed(2)}x the throughput of one.`);
