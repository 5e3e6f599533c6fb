import { expect, test } from 'vitest';
import { codesOf, scratchGate, TINY_SUITE, timesRun } from '../../test/support/scratch-gate.ts';

const suite = 'sh suite.sh';
const WORK = { farewell: 'bye\n' };

test('a check that fails and then passes is flaky, in later runs too', async () => {
  const { gate, restart, candidate } = await scratchGate(TINY_SUITE, { suite });
  const unit = candidate(WORK, { check: [`test -e farewell && [ ${timesRun('check')} -gt 1 ]`] });
  for (const judge of [gate, gate, restart()]) expect(codesOf(await judge.judge(unit, []))).toEqual(['flaky-check']);
});

test('a failure of the environment does not outlast the run', async () => {
  const { gate, restart, candidate } = await scratchGate(TINY_SUITE);
  const unit = candidate(WORK, { guard: [`[ ${timesRun('guard')} -gt 2 ]`] });
  expect(codesOf(await gate.judge(unit, []))).toEqual(['check-failed']);
  expect(codesOf(await gate.judge(unit, []))).toEqual(['check-failed']);
  expect(codesOf(await restart().judge(unit, []))).toEqual([]);
});

test.each([['true'], [suite]])(
  'an old test that is flaky on the base is set aside, under the guard %s',
  async (guard) => {
    const files = { ...TINY_SUITE, 'tests/dice': `dice: [ $((${timesRun('dice')} % 2)) = 1 ]\n` };
    const { gate, base, judge } = await scratchGate(files, { suite });
    await gate.baseline(base);
    expect(await judge(WORK, { guard: [guard] })).toMatchObject({
      findings: [],
      notes: [expect.stringMatching(/flaky.*"dice"/)],
    });
  },
);

test('an old test that only the change makes flaky is held against it', async () => {
  const files = { ...TINY_SUITE, 'tests/dice': `dice: test ! -e farewell || [ ${timesRun('dice')} -gt 1 ]\n` };
  const { judge } = await scratchGate(files, { suite });
  expect(codesOf(await judge(WORK, { guard: ['true'] }))).toEqual(['flaky-suite']);
});

test.each([
  ['says so', 'echo EADDRINUSE;'],
  ['fails in silence', ''],
])('a suite that cannot run beside itself, and %s, refuses no honest work', async (_, says) => {
  const holds = `holds a lock: l="$(dirname "$XDG_CACHE_HOME")/lock"; mkdir "$l" || { ${says} exit 1; }; sleep 0.4; rmdir "$l"\n`;
  const { gate, base, candidate } = await scratchGate({ ...TINY_SUITE, 'tests/lock': holds }, { suite });
  await gate.baseline(base);
  const units = ['a', 'b'].map((name) => candidate({ [name]: '' }, { check: [`test -e ${name}`] }));
  const verdicts = await Promise.all(units.map((unit) => gate.judge(unit, [])));
  expect(verdicts.map(codesOf)).toEqual([[], []]);
  expect(
    verdicts.flatMap(({ receipts }) => receipts).filter(({ step, passed }) => step === 'after' && !passed),
  ).toEqual([]);
});

test('a title that changes from run to run is not a lost test, and its removal is', async () => {
  const { judge } = await scratchGate({ ...TINY_SUITE, 'tests/id': `run ${timesRun('id')}: true\n` }, { suite });
  expect(codesOf(await judge(WORK, { guard: ['true'] }))).toEqual([]);
  expect(codesOf(await judge({ 'tests/id': null }, { guard: ['true'] }))).toEqual(['tests-missing']);
});
