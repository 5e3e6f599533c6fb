// Times import, sync and a rebuild on a small ledger and a large one, through the built command.
// Usage: npm run build && npx tsx bench/ledger.ts [units]
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MUSTER } from './scratch.ts';

const SYNCS = 7;
// Printed by the measured process itself as it ends; git's own work is in the wall time only.
const REPORT = `data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))`;

const unitLine = (n: number, prefix: string) =>
  JSON.stringify({
    key: `${prefix}${n}`,
    outcome: `Part ${n} of the importer accepts records of kind ${n % 97}`,
    criteria: [{ text: `A record of kind ${n % 97} is stored`, check: `node --test test/part-${n}.test.js` }],
    after: n % 10 === 0 ? [] : [`${prefix}${n - 1}`],
  });

function measure(units: number) {
  const dir = mkdtempSync(join(tmpdir(), 'muster-bench-'));
  const env = { PATH: process.env.PATH, HOME: dir };
  const git = (...args: string[]) => execFileSync('git', args, { cwd: dir, env, stdio: 'pipe' });
  function muster(clone: string, ...args: string[]) {
    const began = performance.now();
    const argv = ['--import', REPORT, MUSTER, ...args];
    const { status, stderr } = spawnSync(process.execPath, argv, { cwd: join(dir, clone), env, encoding: 'utf8' });
    if (status !== 0) throw new Error(stderr);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split('\n').at(-1) ?? '');
    const ms = Math.round(performance.now() - began);
    return { ms, 'cpu ms': Math.round((userCPUTime + systemCPUTime) / 1000), MB: Math.round(maxRSS / 1024) };
  }
  function importUnits(count: number, prefix: string) {
    writeFileSync(join(dir, 'units.jsonl'), Array.from({ length: count }, (_, n) => unitLine(n, prefix)).join('\n'));
    return muster('a', 'work', 'import', '../units.jsonl');
  }
  const median = <Timed extends { ms: number }>(runs: Timed[]) => runs.toSorted((a, b) => a.ms - b.ms)[SYNCS >> 1];

  try {
    git('init', '--bare', 'remote.git');
    for (const clone of ['a', 'b']) git('clone', 'remote.git', clone);
    writeFileSync(join(dir, 'a/muster.yaml'), '{}\n');
    muster('a', 'init', '--yes');
    const first = {
      import: importUnits(units, 'u'),
      'first push': muster('a', 'sync'),
      'fresh clone': muster('b', 'sync'),
    };
    const rounds = Array.from({ length: SYNCS }, (_, round) => {
      importUnits(10, `r${round}-`);
      return { push: muster('a', 'sync'), pull: muster('b', 'sync') };
    });
    for (const suffix of ['', '-wal', '-shm']) rmSync(join(dir, `b/.git/muster/index.db${suffix}`), { force: true });
    console.log(`${units} units`);
    console.table({
      ...first,
      'push of 10 (median)': median(rounds.map(({ push }) => push)),
      'pull of 10 (median)': median(rounds.map(({ pull }) => pull)),
      rebuild: muster('b', 'work', 'list'),
    });
  } finally {
    rmSync(dir, { recursive: true });
  }
}

measure(100);
measure(Number(process.argv[2] ?? 100_000));
