import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gateRan, mergeFailed } from '../src/domain/proof/events.ts';
import { badSignatures } from '../src/verdict/recheck/problems.ts';
import { ledgerBench } from './support/ledger-bench.ts';
import { addUnit, proveUnit } from './support/ledger-units.ts';
import { scratchProject } from './support/muster.ts';
import { published, strangerAt } from './support/published.ts';
import { scratchDir, writeFiles } from './support/scratch.ts';
import { leftovers, shellProject } from './support/shell-project.ts';

const problemsById = ({ data }: any) =>
  Object.fromEntries(
    data.units.map(({ id, problems }: any) => [
      id,
      problems.map(({ result, criterion, code }: any) => [result, criterion, code].filter(Boolean).join(' ')),
    ]),
  );

test("a stranger's fresh clone agrees with honest work, and has the same verdict to the byte", async () => {
  const project = await shellProject('', { setup: 'touch ready' }, { '.gitignore': 'ready\n' });
  // Whichever of these lands second finds its second check mended already.
  const either = ['--criteria', 'Either', '--check', 'c2 test -f lib/one.sh -o -f lib/rival.sh'];
  const one = await project.add('one', ...either, '--criteria', 'Set up', '--guard', 'c3 test -f ready');
  const rival = await project.add('rival', ...either);
  const two = await project.add('two', '--after', one, '--criteria', 'Hidden', '--holdout', 'c2 test -f lib/two.sh');
  expect((await project.json('recheck', one)).error.code).toBe('not-delivered');
  await project.asOwner('run', '--land');
  const { url, push } = published(project);
  await push();

  const stranger = strangerAt(url);
  expect((await stranger.json('verdict')).error.code).toBe('no-ledger');
  await stranger.data('sync');
  const result = await stranger.json('recheck');
  expect([result.exit, problemsById(result)], result.text).toEqual([0, { [one]: [], [rival]: [], [two]: [] }]);
  expect(result.data.units.map(({ agrees }: any) => agrees)).toEqual([true, true, true]);
  expect(result.data.units.flatMap(({ notes }: any) => notes)).toContainEqual(
    expect.stringMatching(/^c2 shows between/),
  );
  expect(result.stderr).toMatch(/sandbox on.*\[1\/3\].*\[3\/3\]/s);
  expect([leftovers(stranger), stranger.git('status', '--porcelain')]).toEqual([[], '']);

  const env = { TZ: 'Pacific/Kiritimati', LANG: 'tr_TR.UTF-8', LC_ALL: 'tr_TR.UTF-8', CI: 'true', MUSTER_ACTOR: 'x' };
  const [theirs, ours] = [await stranger.call(['verdict'], { env }), await project.call(['verdict'])];
  expect(theirs.stdout).toBe(ours.stdout);
  expect(JSON.parse(theirs.stdout).units).toHaveLength(3);

  const shallow = strangerAt(url, '--depth=1');
  await shallow.data('sync');
  const partial = await shallow.json('recheck', one);
  expect([partial.exit, problemsById(partial)]).toEqual([1, { [one]: ['unavailable commit-missing'] }]);
});

test('receipts that were made up are named by unit and criterion, though chain and signatures hold', async () => {
  const project = await scratchProject();
  const { url, push, madeUp } = published(project);
  const honest = await madeUp(['test -f a'], { a: '' });
  const neverPassed = await madeUp(['test -f b', 'test -f missing'], { b: '' });
  const neverFailed = await madeUp(['test -f README.md']);
  const onlyATest = await madeUp(['sh test/c.sh'], { 'test/c.sh': 'true\n' });
  await push();
  const elsewhere = await madeUp(['test -f e'], { e: '' });
  project.git('push', '-q', 'origin', 'main:aside');
  const unpushed = await madeUp(['test -f d'], { d: '' });
  await project.data('sync');

  const stranger = strangerAt(url);
  await stranger.data('sync');
  expect((await stranger.data('verdict')).issues).toEqual([]);
  const result = await stranger.json('recheck');
  expect([result.exit, result.ok]).toEqual([1, true]);
  expect(problemsById(result)).toEqual({
    [honest]: [],
    [neverPassed]: ['disagrees c2 check-failed'],
    [neverFailed]: ['disagrees c1 passes-before'],
    [onlyATest]: ['disagrees c1 passes-before'],
    [elsewhere]: ['disagrees not-on-base'],
    [unpushed]: ['unavailable commit-missing'],
  });
  expect((await stranger.call(['recheck', neverPassed])).stdout).toMatch(
    new RegExp(`${neverPassed} +disagrees.*\n.*c2`),
  );
});

test("someone else's muster.yaml cannot turn the sandbox off or hand over a variable, unless it is trusted", async () => {
  const project = await scratchProject(undefined, { sandbox: 'off', env: ['MINE'] });
  const { url, push, madeUp } = published(project);
  const outside = scratchDir();
  project.git('add', 'muster.yaml');
  await madeUp([`touch ${outside}/"seen$MINE"; test -f a`], { a: '' });
  await push();

  const stranger = strangerAt(url);
  await stranger.data('sync');
  // With the keys of a machine that the ledger enrols, since any ledger can enrol a public key.
  const env = { MINE: '-it', MUSTER_HOME: join(project.home, '.config/muster') };
  const seen = () => ['seen', 'seen-it'].filter((name) => existsSync(join(outside, name)));
  expect([(await stranger.call(['recheck'], { env })).exit, seen()]).toEqual([0, []]);
  expect([(await stranger.call(['recheck', '--trust-config'], { env })).exit, seen()]).toEqual([0, ['seen-it']]);
});

test('units are rechecked side by side, and no earlier result is used', async () => {
  const project = await scratchProject(undefined, { sandbox: 'off' });
  const { madeUp } = published(project);
  const shared = scratchDir();
  const meeting = (own: string, other: string) =>
    `touch ${shared}/${own}; until [ -f ${shared}/${other} ]; do sleep 0.05; done; test -f ${own} -a ! -f ${shared}/broken`;
  await madeUp([meeting('a', 'b')], { a: '' });
  await madeUp([meeting('b', 'a')], { b: '' });
  expect((await project.json('recheck')).exit).toBe(0);
  writeFiles(shared, { broken: '' });
  expect((await project.json('recheck')).data.units.map(({ status }: any) => status)).toEqual([
    'disagrees',
    'disagrees',
  ]);
});

test('a receipt that its machine did not sign is named', async () => {
  const bench = await ledgerBench();
  const id = await addUnit(bench);
  await proveUnit(bench, id);
  const state = await bench.read();
  expect(badSignatures(await bench.get(id), state)).toEqual([]);
  const { commit, receipts } = gateRan.among(state.history(id))[0].data;
  await bench.machine(mergeFailed(id, { commit, findings: [], receipts: [{ ...receipts[0], exitCode: 7 }] }));
  expect(badSignatures(await bench.get(id), await bench.read())).toMatchObject([
    { result: 'disagrees', criterion: 'c1' },
  ]);
});
