import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { found, ledgerBench, refusalOf } from '../../test/support/ledger-bench.ts';
import { doctorOf, editLines, ownFile, scratchRemote } from '../../test/support/ledger-remote.ts';
import { addUnit } from '../../test/support/ledger-units.ts';
import { git, scratchDir } from '../../test/support/scratch.ts';
import { findAnchor } from '../ledger/anchor.ts';
import { headOf } from '../ledger/head.ts';
import { formatLine, seal } from '../ledger/line.ts';

const resealed = (line: string) => formatLine(seal({ ...JSON.parse(line), hash: undefined, actor: 'other' })).trim();

async function synced() {
  const remote = scratchRemote();
  const a = remote.clone();
  await found(a);
  await addUnit(a);
  await addUnit(a);
  await a.sync();
  return { remote, a };
}

test('doctor restores what was synced, and keeps later events and the damaged bytes', async () => {
  const { a } = await synced();
  await addUnit(a);
  const file = ownFile(a);
  const whole = readFileSync(file, 'utf8');
  const edits: ((lines: string[]) => string[])[] = [
    (lines) => lines.with(3, 'garbage'),
    (lines) => lines.toSpliced(3, 1),
    (lines) => lines.with(3, lines[4]).with(4, lines[3]),
    (lines) => lines.with(3, resealed(lines[3])),
  ];
  for (const edit of edits) {
    editLines(file, edit);
    const damaged = readFileSync(file, 'utf8');
    const { restored, damage } = await doctorOf(a);
    expect([readFileSync(file, 'utf8'), damage.total]).toEqual([whole, 0]);
    expect(readFileSync(restored[0].keptIn, 'utf8')).toBe(damaged);
    expect(restored[0].damage[0]).toMatchObject({ file });
  }
  expect(await a.sync()).toMatchObject({ sent: 1 });
  rmSync(join(a.dir, 'log'), { recursive: true });
  await doctorOf(a);
  expect(readFileSync(file, 'utf8')).toBe(whole);
});

test('a stream that forked gives way to the remote, and its other events are named', async () => {
  const { a } = await synced();
  const file = ownFile(a);
  const snapshot = [file, join(a.dir, 'stream')].map((path) => [path, readFileSync(path)] as const);
  const pushed = await addUnit(a);
  await a.sync();
  for (const [path, bytes] of snapshot) writeFileSync(path, bytes);
  await addUnit(a);
  await addUnit(a);
  expect((await refusalOf(a.sync())).hints).toEqual(['muster doctor']);
  expect((await doctorOf(a)).restored[0].displaced).toHaveLength(2);
  expect(await a.get(pushed)).toBeDefined();
  await addUnit(a);
  expect(await a.sync()).toMatchObject({ sent: 1, damaged: 0 });
});

test('with no synced copy damage stays until it is set aside', async () => {
  const a = scratchRemote().clone();
  await addUnit(await found(a));
  const file = ownFile(a);
  editLines(file, (lines) => lines.toSpliced(3, 0, 'garbage'));
  expect((await doctorOf(a)).damage.items).toEqual([{ file, line: 4, code: 'not-json' }]);
  expect(await doctorOf(a, { setAside: true })).toMatchObject({ damage: { total: 0 }, events: 4 });
});

test('every head that any clone had is recognised later, in any clone', async () => {
  const { remote, a } = await synced();
  const [b, c] = [remote.clone(), remote.clone()];
  const heads = new Set<string>();
  const offline = async () => {
    git(c.root, 'remote', 'set-url', '--push', 'origin', join(scratchDir(), 'nowhere'));
    await refusalOf(c.sync());
    git(c.root, 'remote', 'set-url', '--push', 'origin', remote.url);
  };
  const add = (clone: typeof a) => () => addUnit(clone);
  for (const step of [
    b.sync,
    c.sync,
    add(b),
    add(a),
    add(c),
    a.sync,
    offline,
    b.sync,
    add(a),
    add(b),
    c.sync,
    b.sync,
    a.sync,
  ]) {
    await step();
    for (const clone of [a, b, c]) if ((await clone.read()).length > 0) heads.add(headOf(await clone.read()));
  }
  const fresh = remote.clone();
  await fresh.sync();
  expect(heads.size).toBeGreaterThan(9);
  for (const head of heads) expect((await doctorOf(fresh, { expectHead: head })).anchor.found).toBe(true);
});

test('any single edit, removal or swap of anchored events loses the anchor', async () => {
  const bench = await ledgerBench();
  for (let n = 0; n < 3; n++) await addUnit(bench);
  const head = headOf(await bench.read());
  await addUnit(bench);
  const file = ownFile(bench);
  const whole = readFileSync(file);
  expect(findAnchor(bench.dir, head, [])).toBe(6);
  for (let at = 0; at < 6; at++)
    for (const edit of [
      (lines: string[]) => lines.with(at, lines[at].replace('"cli"', '"mcp"')),
      (lines: string[]) => lines.with(at, resealed(lines[at])),
      (lines: string[]) => lines.toSpliced(at, 1),
      (lines: string[]) => lines.with(at, lines[at + 1]).with(at + 1, lines[at]),
    ]) {
      writeFileSync(file, whole);
      editLines(file, edit);
      expect(findAnchor(bench.dir, head, []), `line ${at + 1}: ${edit}`).toBeUndefined();
    }
});
