import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { editLines, ownFile } from './support/ledger-remote.ts';
import { cleanEnvironment, MUSTER, type Muster, musterIn, scratchProject } from './support/muster.ts';
import { scratchDir, writeFiles } from './support/scratch.ts';

const stateDir = ({ root }: Muster) => join(root, '.git/muster');
const outcomes = async (muster: Muster): Promise<string[]> =>
  (await muster.data('work', 'list', '--limit', '5000')).items.map(({ outcome }) => outcome);
const unitLines = (name: string, units: number) =>
  Array.from({ length: units }, (_, n) => `${JSON.stringify({ key: `${name}-${n}`, outcome: name })}\n`).join('');
function removeIndex(muster: Muster) {
  for (const suffix of ['', '-wal', '-shm']) rmSync(join(stateDir(muster), `index.db${suffix}`), { force: true });
}

test('32 writers lose nothing while some are killed and the index is deleted', async () => {
  const muster = await scratchProject();
  const [files, stream] = [scratchDir(), ownFile({ dir: stateDir(muster) })];
  const writers = Array.from({ length: 32 }, (_, n) => {
    writeFiles(files, { [n]: unitLines(`writer ${n}`, 20) });
    return muster.start(['work', 'import', join(files, String(n)), '--json']);
  });
  // Each time the log grows, someone is in the middle of a write and the others are queued behind it.
  const isRunning = ({ child }) => child.exitCode === null && child.signalCode === null;
  for (let kills = 0, { size } = statSync(stream); kills < 8 && writers.some(isRunning); await sleep(1)) {
    if (size === statSync(stream).size) continue;
    size = statSync(stream).size;
    writers.find(isRunning)?.child.kill('SIGKILL');
    if (++kills % 4 === 0) removeIndex(muster);
  }
  const results = await Promise.all(writers.map(({ ended }) => ended));
  const stored = await outcomes(muster);
  for (const [n, { exit, text }] of results.entries()) {
    expect([0, null], text).toContain(exit);
    expect(exit === 0 ? [20] : [0, 20]).toContain(stored.filter((outcome) => outcome === `writer ${n}`).length);
  }
  expect(results.some(({ exit }) => exit === null)).toBe(true);
  expect(await muster.data('doctor')).toMatchObject({ issues: [], streams: 1 });
});

test('of 16 claimants one wins', async () => {
  const muster = await scratchProject();
  const { id } = await muster.data('work', 'add', 'Contested');
  const results = await Promise.all(
    Array.from({ length: 16 }, (_, n) =>
      muster.call(['work', 'start', id, '--json'], { env: { MUSTER_ACTOR: `agent-${n}` } }),
    ),
  );
  expect(results.map(({ error }) => error?.code ?? 'won').sort()).toEqual([...Array(15).fill('claimed'), 'won']);
});

test('reads and writes go on past a torn end, a missing newline and garbage, which doctor names', async () => {
  const muster = await scratchProject();
  const file = ownFile({ dir: stateDir(muster) });
  await muster.data('work', 'add', 'One');
  truncateSync(file, statSync(file).size - 1);
  await muster.data('work', 'add', 'Two');
  const before = statSync(file).size;
  writeFiles(muster.root, { units: unitLines('Cut off', 3) });
  const marker = readFileSync(join(stateDir(muster), 'stream'));
  await muster.data('work', 'import', 'units');
  // As a writer leaves things that is killed two lines and a half into a command.
  truncateSync(file, statSync(file).size - 100);
  writeFileSync(join(stateDir(muster), 'stream'), marker);
  expect(await outcomes(muster)).toEqual(['One', 'Two']);
  expect(statSync(file).size).toBe(before);
  expect(await muster.data('doctor')).toMatchObject({ issues: [], torn: { items: [{ file, line: 6 }] } });

  editLines(file, (lines) => lines.toSpliced(4, 0, '\0garbage'));
  await muster.data('work', 'add', 'Three');
  expect(await outcomes(muster)).toEqual(['One', 'Two', 'Three']);
  const { exit, stdout } = await muster.call(['doctor']);
  expect([exit, stdout]).toEqual([1, expect.stringContaining(`${file}:5 is not JSON`)]);
});

test('a corrupt index, a garbled cache and a copied folder lose nothing', async () => {
  const muster = await scratchProject();
  await muster.data('work', 'add', 'One');
  const copy = musterIn(join(scratchDir(), 'copy'), muster.home);
  cpSync(muster.root, copy.root, { recursive: true });
  await copy.data('work', 'add', 'In the copy');
  expect(readdirSync(join(stateDir(copy), 'log'))).toHaveLength(2);

  removeIndex(muster);
  for (const name of ['index.db', 'write.lock', 'pins.json', 'stream'])
    writeFileSync(join(stateDir(muster), name), 'garbage'.repeat(999));
  await muster.data('work', 'add', 'Two');
  expect(await outcomes(muster)).toEqual(['One', 'Two']);
});

test('on a full disk a write fails clearly and whole, and reads go on', async () => {
  const muster = await scratchProject();
  await muster.data('work', 'add', 'One');
  const small = scratchDir();
  const script = `
    cp -r "$1" project && cd project && shift
    "$@" work add Two --json
    cat /dev/zero > ../filler 2> /dev/null
    "$@" work add Three --notes "$(seq 9000)" --json
    "$@" work list --json
    rm ../filler
    "$@" work add Four --json
    "$@" work list --json
    "$@" doctor --json`;
  const sandbox = [
    '--ro-bind',
    '/',
    '/',
    '--dev',
    '/dev',
    '--size',
    `${4 * 2 ** 20}`,
    '--tmpfs',
    small,
    '--chdir',
    small,
  ];
  const output = execFileSync('bwrap', [...sandbox, 'sh', '-c', script, 'sh', muster.root, process.execPath, MUSTER], {
    env: cleanEnvironment(muster.home),
    encoding: 'utf8',
  });
  const [, full, during, , after, doctor] = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(full.error).toMatchObject({ code: 'cannot-write', message: expect.stringContaining('Nothing was recorded') });
  expect(during.data.total).toBe(2);
  expect(after.data.items.map(({ outcome }) => outcome)).toEqual(['One', 'Two', 'Four']);
  expect(doctor.data).toMatchObject({ issues: [], torn: { total: 0 } });
});
