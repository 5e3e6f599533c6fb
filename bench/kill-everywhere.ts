// Kills a ten-unit run with SIGKILL just before and just after each of its writes to the ledger, each time in a fresh
// copy of the project, and checks what one restart makes of it. The tests do a shorter form of this.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { benchProject, MUSTER } from './scratch.ts';
import { addUnit, shellFiles } from './shell-units.ts';

const project = benchProject(shellFiles({ parallel: 4 }));
const { cwd, dir, env, run } = project;
await project.asOwner('init');
const ids: string[] = [];
for (let n = 0; n < 10; n++)
  ids.push(addUnit(project, `unit${n}`, ...(n % 3 === 2 ? ['--after', String(ids[n - 1])] : [])));
const fresh = join(dir, 'fresh');
cpSync(cwd, fresh, { recursive: true });

const killer = join(dir, 'killer.cjs');
writeFileSync(
  killer,
  `const fs = require('node:fs');
  const { appendFileSync } = fs;
  let left = Number(process.env.KILL_AT);
  const step = () => left-- === 0 && process.kill(process.pid, 'SIGKILL');
  fs.appendFileSync = (file, data) => (typeof file === 'number' ? (step(), appendFileSync(file, data), step()) : appendFileSync(file, data));`,
);

const asOwner = (line: string, more = {}) =>
  spawnSync('script', ['-qec', `${process.execPath} ${line}`, '/dev/null'], {
    cwd,
    env: { ...env, ...more },
    encoding: 'utf8',
  });

let point = 0;
for (; ; point++) {
  rmSync(cwd, { recursive: true });
  cpSync(fresh, cwd, { recursive: true });
  if (asOwner(`--require ${killer} ${MUSTER} run --land`, { KILL_AT: String(point) }).status === 0) break;
  const restart = asOwner(`${MUSTER} run --land`);
  const where = `killed at point ${point}:\n${restart.stdout}`;
  assert.equal(restart.status, 0, where);
  const delivered = run('git', 'log', '--format=%(trailers:key=Muster-Unit,valueonly)').split('\n').filter(Boolean);
  assert.deepEqual(delivered.sort(), ids.toSorted(), where);
  const units = ids.map((id) => JSON.parse(project.muster('work', 'show', id, '--json')).data);
  assert.ok(
    units.every(({ status, attempts, spend }) => status === 'done' && attempts >= 1 && spend.calls >= attempts),
    where,
  );
  const workspaces = readdirSync(join(dir, '.cache/muster'), { recursive: true, encoding: 'utf8' }).filter((path) =>
    /^\w+\/work\/\w+$/.test(path),
  );
  assert.deepEqual(
    [workspaces, readdirSync(join(cwd, '.git/muster/runs')), run('git', 'status', '--porcelain')],
    [[], [], ''],
    where,
  );
  assert.equal(spawnSync('pgrep', ['-f', join(dir, '.cache')]).status, 1, where);
}
console.log(`Killed at each of ${point} points: every restart delivered all ten units once, and left nothing behind.`);
