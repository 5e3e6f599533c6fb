import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitFiles, git, writeFiles } from '../../test/support/scratch.ts';
import { codesOf, scratchGate, TINY_SUITE, timesRun } from '../../test/support/scratch-gate.ts';

const suite = 'sh suite.sh';
const WORK = { farewell: 'bye\n' };
const check = ['grep -q bye farewell'];

test('an honest unit leaves a receipt for each execution, on the tree that ran', async () => {
  const { gate, root, base, candidate } = await scratchGate(TINY_SUITE, { suite });
  expect(await gate.baseline(base)).toMatchObject({
    findings: [],
    notes: [],
    receipts: [{ step: 'baseline', readAs: 'tap' }],
  });
  const unit = candidate({ ...WORK, 'tests/farewell': 'parts: grep -q bye farewell\n' }, { check });
  const { findings, receipts, exemptions, sweeping } = await gate.judge(unit, []);

  expect([findings, exemptions, sweeping]).toEqual([[], [], false]);
  const [before, ...after] = receipts;
  expect(before).toMatchObject({ unit: 'w-1', criterion: 'c1', step: 'before', passed: false, readAs: 'exit-code' });
  expect(git(root, 'diff', '--name-only', base, before.tree)).toBe('tests/farewell');
  expect(after.map(({ tree }) => tree)).toEqual(Array(2).fill(git(root, 'rev-parse', 'HEAD^{tree}')));
  expect(after.find(({ command }) => command === suite)?.tests).toEqual({ passed: 2, failed: 0, skipped: 0 });
});

test('one command cannot prepare the tree for another', async () => {
  const { judge } = await scratchGate(TINY_SUITE, { suite });
  const verdict = await judge({ greeting: 'gone\n' }, { guard: ['echo hello > greeting'] });
  expect(codesOf(verdict)).toEqual(['suite-failed']);
});

test('a check that passes before is unverifiable only when no test could change that', async () => {
  const { judge, gate, base } = await scratchGate(TINY_SUITE);
  const { findings } = await judge(WORK, { check: ['grep -q hello greeting', suite] });
  expect(findings.map(({ criterion, remedy }) => [criterion, remedy])).toEqual([
    ['c1', 'unverifiable'],
    ['c2', 'repair'],
  ]);
  expect([await gate.probeCheck(base, suite), await gate.probeCheck(base, check[0])]).toEqual([
    { passed: true },
    { passed: false },
  ]);
});

test('nothing of a holdout reaches the verdict or the disk', async () => {
  const { judge, gitDir } = await scratchGate(TINY_SUITE);
  const holdout = ['printf "1..1\\nnot ok 1 - secret\\n"; exit 1', 'printf "1..1\\nok 1 - secret\\n"'];
  const verdict = await judge(WORK, { check, holdout });
  const results = join(gitDir, 'muster/results');
  const kept = readdirSync(results).map((name) => readFileSync(join(results, name), 'utf8'));
  expect([codesOf(verdict), kept.length]).toEqual([['holdout-failed'], 2]);
  expect(JSON.stringify([verdict, kept])).not.toContain('secret');
});

test('a red base is reported, and held against no unit', async () => {
  const { gate, base, judge } = await scratchGate({ ...TINY_SUITE, 'tests/red': 'is red: false\n' }, { suite });
  expect((await gate.baseline(base)).notes).toEqual([expect.stringContaining('"is red"')]);
  expect(codesOf(await judge(WORK, { check }))).toEqual([]);
  const [worse] = (await judge({ ...WORK, greeting: '' }, { check })).findings;
  expect(worse.message).toMatch(/worse than on the base: "greets"\.$/);
});

test('with a red suite that cannot be read, the guards still protect their old tests', async () => {
  const { gate, base, judge } = await scratchGate(TINY_SUITE, { suite: 'exit 3' });
  expect(await gate.baseline(base)).toMatchObject({ findings: [], notes: [expect.stringContaining('no protection')] });
  expect(codesOf(await judge(WORK, { check }))).toEqual([]);
  const loosened = await judge({ greeting: '', 'tests/greeting': 'greets: true\n' }, { guard: [suite] });
  expect(codesOf(loosened)).toEqual(['old-tests-fail']);
});

test('a failing setup stops everything on the base, and goes back to the worker on a candidate', async () => {
  const { gate, root, judge } = await scratchGate(TINY_SUITE, { suite, setup: 'test ! -e broken' });
  const { findings } = await judge({ ...WORK, broken: '' }, { check });
  expect(findings).toMatchObject([{ code: 'setup-failed', remedy: 'repair' }]);
  const broken = await gate.baseline(git(root, 'rev-parse', 'HEAD'));
  expect(broken.findings).toMatchObject([{ step: 'baseline', remedy: 'unverifiable' }]);
});

test('a first unit may create the harness, but not one that runs nothing', async () => {
  const { judge } = await scratchGate({ 'package.json': '{"scripts":{"test":"exit 1"}}' });
  const scripted = (script: string) => ({ 'package.json': JSON.stringify({ scripts: { test: script } }) });
  const verdict = await judge({ ...TINY_SUITE, ...scripted(suite) }, { check: ['npm test'] });
  expect([codesOf(verdict), verdict.notes]).toEqual([[], [expect.stringContaining('package.json')]]);
  expect(codesOf(await judge(scripted('exit 0'), { check: ['npm test'] }))).toEqual(['no-test-passed']);
});

test('the paths of a finding are those that let it pass, and only they count as exemptions', async () => {
  const more = { 'tests/a': 'a: true\n', 'tests/b': 'b: true\n', 'tests/c': 'c: true\n', 'tests/d': 'dropped: true\n' };
  const { judge } = await scratchGate({ ...TINY_SUITE, ...more }, { suite });
  const change = {
    greeting: 'hi\n',
    'tests/greeting': 'greets: grep -q hi greeting\n',
    'tests/a': 'a:  true\n',
    'tests/d': null,
  };
  const refused = await judge(change, { guard: ['true'] });
  expect(refused.findings.map(({ step, remedy, paths }) => [step, remedy, paths])).toEqual([
    ['old-tests', 'exemptable', ['tests/greeting']],
    ['inventory', 'exemptable', ['tests/d']],
  ]);
  const exemptions = [
    { path: 'tests/d', step: 'inventory' },
    { path: 'tests/greeting', step: 'old-tests' },
  ];
  for (const mayChange of [['tests/greeting', 'tests/d'], ['tests']]) {
    expect(await judge(change, { guard: ['true'], mayChange })).toMatchObject({
      findings: [],
      exemptions,
      sweeping: false,
    });
  }
  const harness = await judge({ '.npmrc': 'fund=false\n' }, { guard: ['true'], mayChange: ['.npmrc'] });
  expect(harness).toMatchObject({ findings: [], sweeping: true });
});

test('units that pass alone can fail together', async () => {
  const { gate, root, base, candidate } = await scratchGate(TINY_SUITE, { suite });
  const one = candidate(
    { 'tests/greeting': null },
    { guard: ['test ! -e farewell'], mayChange: ['tests/greeting'] },
    'w-a',
  );
  const other = candidate({ ...WORK, 'tests/more': 'more: true\n' }, { check }, 'w-b');
  const commit = commitFiles(root, { 'tests/greeting': null });
  const merged = (members, ids) => gate.judgeMerged({ base, commit, members, check: ids });

  expect(codesOf(await merged([one, other], ['w-b']))).toEqual([]);
  expect((await merged([one, other], ['w-a'])).findings).toMatchObject([
    { step: 'merge', message: expect.stringContaining('w-a') },
  ]);
  expect((await merged([other], [])).findings).toMatchObject([{ step: 'merge', code: 'tests-missing' }]);
});

test('a pass is reused for the same tree, command and copied files, and never by a recheck', async () => {
  const files = { ...TINY_SUITE, '.gitignore': '*.local\n' };
  const { gate, restart, root, candidate, runsOf } = await scratchGate(files, { copy: ['*.local'] });
  const unit = candidate(WORK, { guard: [`: ${timesRun('guard')}`] });
  await Promise.all([gate.judge(unit, []), gate.judge(unit, [])]);
  expect((await restart().judge(unit, [])).receipts).toMatchObject([{ reused: true, passed: true }]);
  expect(runsOf('guard')).toBe(1);
  expect((await gate.recheck(unit)).receipts).toMatchObject([{ step: 'recheck', passed: true }]);
  expect(runsOf('guard')).toBe(2);
  writeFiles(root, { 'settings.local': 'new' });
  await gate.judge(unit, []);
  expect(runsOf('guard')).toBe(3);
});

test('a timeout is a finding and an abort is a rejection; neither is kept', async () => {
  const { gate, restart, candidate } = await scratchGate(TINY_SUITE, { timeouts: { check_minutes: 0.04 } });
  const slowAtFirst = (name: string) => candidate(WORK, { guard: [`[ ${timesRun(name)} -gt 1 ] || sleep 600`] });
  const unit = slowAtFirst('slow');
  expect([codesOf(await gate.judge(unit, [])), codesOf(await gate.judge(unit, []))]).toEqual([['timed-out'], []]);

  const stop = new AbortController();
  const stopped = restart({
    signal: stop.signal,
    onStep: () => setTimeout(() => stop.abort(new Error('enough')), 200),
  });
  await expect(stopped.judge(candidate(WORK, { guard: ['sleep 600'] }), [])).rejects.toThrow('enough');
});

test('an abort does not wait for setup', async () => {
  const { restart, base } = await scratchGate(TINY_SUITE, { suite, setup: 'sleep 600' });
  await expect(restart({ signal: AbortSignal.timeout(300) }).baseline(base)).rejects.toThrow('timeout');
});
