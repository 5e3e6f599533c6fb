import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, found, refusalOf, replayOf } from '../../test/support/ledger-bench.ts';
import { editLines, ownFile, scratchRemote } from '../../test/support/ledger-remote.ts';
import { addUnit, deliverUnit } from '../../test/support/ledger-units.ts';
import { git, scratchDir } from '../../test/support/scratch.ts';
import { ownerFounded, projectStarted } from '../domain/project/events.ts';
import { projectOf } from '../domain/project/model.ts';
import { unitReported } from '../domain/work/events.ts';
import { statusOf, UNITS } from '../domain/work/model.ts';
import { loadKey } from '../host/keys.ts';
import { issueCodes } from '../ledger/issues.ts';

async function twoClones() {
  const remote = scratchRemote();
  const [a, b] = [remote.clone(), remote.clone()];
  await found(a);
  const id = await addUnit(a);
  await a.sync();
  await b.sync();
  return { remote, a, b, id, segment: `streams/${basename(ownFile(a), '.jsonl')}/00000000.jsonl` };
}

test('clones that push at the same moment all get through', async () => {
  const { remote, a, b } = await twoClones();
  const clones = [a, b, remote.clone()];
  await clones[2].sync();
  for (const clone of clones) await addUnit(clone);
  expect((await Promise.all(clones.map((clone) => clone.sync()))).map(({ sent }) => sent)).toEqual([1, 1, 1]);
  const heads = [];
  for (const clone of clones) heads.push((await clone.sync()).head);
  expect(new Set(heads).size).toBe(1);
  expect((await a.read()).count(UNITS.all)).toBe(4);
});

test('a long stream is cut into segments, and a sync writes only the last', async () => {
  const { remote, a, b, id } = await twoClones();
  await a.agent(Array.from({ length: 8 }, (_, n) => unitReported(id, { text: `${n} é`.repeat(20_000) })));
  expect(await a.sync()).toMatchObject({ sent: 8, received: 0 });
  await b.sync();
  await a.agent(unitReported(id, { text: 'One more' }));
  await a.sync();
  expect(remote.git('diff', '--name-only', 'muster/ledger~', 'muster/ledger')).toMatch(
    /^streams\/[\w-]+\/00000002.jsonl$/,
  );
  expect(await b.sync()).toMatchObject({ sent: 0, received: 1 });
  expect(readFileSync(ownFile(a)).equals(readFileSync(join(b.dir, 'log', basename(ownFile(a)))))).toBe(true);

  // An edit far behind the end is seen although those bytes are not read again.
  editLines(ownFile(a), (lines) => lines.with(3, lines[3].replace('A unit', 'B unit')));
  expect(await refusalOf(a.sync())).toMatchObject({ code: 'rewritten-stream', hints: ['muster doctor'] });
});

test('a stale clone, a branch set back and a deleted branch shrink nothing, and unknown events travel', async () => {
  const { remote, a, b, id } = await twoClones();
  const unknown = await a.byHand({ type: 'work.teleported', subject: id, data: { to: 'Mars' } }, {
    v: 7,
    extra: [1],
  } as any);
  await a.sync();
  await b.sync();
  remote.git('update-ref', 'refs/heads/muster/ledger', 'muster/ledger~');
  expect(await b.sync()).toMatchObject({ sent: 1 });
  remote.git('update-ref', '-d', 'refs/heads/muster/ledger');
  expect(await b.sync()).toMatchObject({ sent: 5 });
  const fresh = remote.clone();
  await fresh.sync();
  expect(await fresh.entry(unknown.id)).toEqual(unknown);
  expect(issueCodes(await fresh.read())).toEqual(['unknown-event']);
});

test('a stream rewritten on the remote is refused, and the hint puts it back', async () => {
  const { remote, b, segment } = await twoClones();
  const before = contentsOf(await b.read());
  remote.tamper((root) => ({ [segment]: readFileSync(join(root, segment), 'utf8').replace('A unit', 'B unit') }));
  const refusal = await refusalOf(b.sync());
  expect(refusal.message).toContain('Someone rewrote');
  expect(contentsOf(await b.read())).toEqual(before);
  execFileSync('sh', ['-c', refusal.hints[0]], { cwd: b.root, stdio: 'pipe' });
  expect(await b.sync()).toMatchObject({ sent: 0, received: 0 });
});

test('odd paths on the branch never reach the disk, and stay on the branch', async () => {
  const { remote, b } = await twoClones();
  remote.tamper((root) => {
    symlinkSync('../../config', join(root, 'streams', 'link'));
    const names = ['streams/.hidden/00000000.jsonl', 'streams/UP/00000000.jsonl', 'streams/s-gap/00000004.jsonl'];
    return Object.fromEntries([...names, 'holdouts/x', 'pins/__proto__'].map((name) => [name, 'text\n']));
  });
  await addUnit(b);
  expect(await b.sync()).toMatchObject({ sent: 1, passedOver: 6, damaged: 0 });
  expect(readdirSync(join(b.dir, 'log'))).toHaveLength(2);
  expect(remote.git('show', 'muster/ledger:holdouts/x')).toBe('text');
});

test('damage that has not been synced is not spread', async () => {
  const { a } = await twoClones();
  appendFileSync(ownFile(a), 'garbage\n');
  expect((await refusalOf(a.sync())).message).toContain(`Line 5 of ${ownFile(a)}`);
});

test('a remote that takes no push still gives its events', async () => {
  const { a, b } = await twoClones();
  const id = await addUnit(a);
  await a.sync();
  await addUnit(b);
  git(b.root, 'remote', 'set-url', '--push', 'origin', join(scratchDir(), 'nowhere'));
  expect((await refusalOf(b.sync())).code).toBe('push-failed');
  expect(await b.get(id)).toBeDefined();
});

test('a backdated founding displaces nothing, in a fresh clone either', async () => {
  const { remote, a, b } = await twoClones();
  const project = projectOf(await a.read());
  const key = loadKey(join(scratchDir(), 'intruder.pem'));
  const start = projectStarted('project', { identity: project.identity, name: 'bench', base: 'elsewhere' });
  await b.byHand(start, { clock: 1, seen: {} });
  await b.byHand(ownerFounded('project', { key: key.id, name: 'intruder' }), { clock: 2, seen: {}, key });
  await b.sync();
  const fresh = remote.clone();
  rmSync(join(a.dir, 'pins.json'));
  for (const clone of [a, b, fresh]) {
    await clone.sync();
    expect(projectOf(await clone.ledger.rebuild())).toEqual(project);
  }

  remote.tamper(() => ({ 'pins/owner': `${key.id}\n` }));
  for (const clone of [a, remote.clone()]) expect((await refusalOf(clone.sync())).code).toBe('rewritten-founding');
});

test('two clones that were started apart end in one state, with the work of both', async () => {
  const remote = scratchRemote();
  const [late, first] = [remote.clone(scratchDir()), remote.clone()];
  const ids = [await addUnit(await found(late)), await addUnit(await found(first))];
  await deliverUnit(first, ids[1]);
  await first.sync();
  expect((await late.sync()).adopted).toEqual(['project', 'owner']);
  await first.sync();
  expect(contentsOf(await late.read())).toEqual(contentsOf(await first.read()));
  expect(contentsOf(await late.read())).toEqual(replayOf(late));
  expect([statusOf(await late.get(ids[0])), statusOf(await late.get(ids[1]))]).toEqual(['next', 'done']);
});

test("joining a ledger that would void a delivery is the owner's choice", async () => {
  const { remote, a } = await twoClones();
  const late = remote.clone();
  const id = await addUnit(await found(late));
  await deliverUnit(late, id);
  const refusal = await refusalOf(late.sync());
  expect(refusal).toMatchObject({ code: 'rival-ledger', hints: ['muster sync --remote origin --adopt'] });
  expect(refusal.message).toContain(id);
  expect(statusOf(await late.get(id))).toBe('done');
  expect((await refusalOf(late.syncAs('agent', { adopt: true }))).exit).toBe(3);
  await late.syncAs('person', { adopt: true });
  await a.sync();
  expect(contentsOf(await late.read())).toEqual(contentsOf(await a.read()));
});

test('a garbled cache of what was synced changes nothing', async () => {
  const { a } = await twoClones();
  writeFileSync(join(a.dir, 'sync.checked'), 'garbage');
  await addUnit(a);
  expect(await a.sync()).toMatchObject({ sent: 1, received: 0 });
});
