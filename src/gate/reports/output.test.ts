import { expect, test } from 'vitest';
import { watchOutput } from './output.ts';

function read(text: string, probed?: any) {
  const output = watchOutput();
  for (const line of text.split('\n')) output.onLine(line);
  const report = output.report(probed);
  const tests = report?.tests?.map(({ name, status }) => `${status} ${name}`) ?? Object.values(report?.counts ?? {});
  return report && [report.readAs, ...tests, ...(report.fault ? [report.fault] : [])];
}

test.each([
  ['ok\nok then\nall fine\n---\n', undefined],
  ['\u001b[32m3 passed\u001b[0m, 1 failed, 2 skipped, 4 warnings in 0.12s\r', ['pytest-counts', 3, 1, 2]],
  ['t/a.py::A::test_b[x] PASSED [100%]\n==== 1 passed in 0.01s ====', ['pytest-output', 'passed A > test_b[x]']],
  ['Ran 5 tests in 0.001s\n\nFAILED (failures=1, errors=1, expected failures=1)', ['unittest-counts', 2, 2, 1]],
  ['Tests:       1 failed, 1 todo, 4 passed, 6 total', ['jest-counts', 4, 1, 1]],
  ['      Tests  2 passed | 1 skipped (3)', ['vitest-counts', 2, 0, 1]],
  ['  g\n    ✔ a (52ms)\n\n  1 passing (4ms)', ['mocha-output', 'passed a']],
  ['✔ test/empty.js (31.2ms)\nℹ tests 1\nℹ pass 1\nℹ fail 0', ['node:test-output']],
  ['1..3\nok 1 - a\nnot ok 2 - b # TODO\nok 3 - /x/empty.test.js', ['tap', 'passed a', 'skipped b']],
  [
    '  ✔ b › a (1.2s)\n  - [skip] b › c\n  ✔ [expected fail] d\n  1 test passed\n  1 known failure\n  1 test skipped',
    ['ava-output', 'passed a', 'skipped c', 'skipped d'],
  ],
  ['  ✔ a\n  ✘ [fail]: b\n  1 test failed', ['ava-counts', 0, 1, 0]],
  ['  Total:     2\n  Passed:    2\n  Skipped:   1\n  Duration:  0.48ms', ['uvu-counts', 2, 0, 1]],
  [
    'TAP version 13\n# group\n# a\nok 1 same\nok 2 same\n# SKIP b\n# c\nok 3 x\nnot ok 4 y\n\n1..4\n# tests 4\n# pass  3',
    ['tap', 'passed a', 'skipped b', 'failed c'],
  ],
  ['TAP version 13\n# note\nok 1 - a\nok 2 - b\n1..2', ['tap', 'passed a', 'passed b']],
  ['1..2\nok 1 - a', ['tap', 'passed a', 'cut-short']],
  [
    "TAP version 13\n# Subtest: g\n    ok 1 - a\n    1..1\nok 1 - g\n  ---\n  type: 'suite'\n  ...\n1..1\nTAP version 13\nnot ok 1 b\n1..1",
    ['tap', 'passed g > a', 'failed b'],
  ],
  [
    '=== RUN   TestA\n=== RUN   TestA/b\n--- FAIL: TestA (0.00s)\n    --- SKIP: TestA/b (0.00s)\nFAIL\tm/a\t0.1s\nFAIL\tm/b [build failed]',
    ['go', 'failed TestA', 'skipped TestA > b', 'broken m/b'],
  ],
  [
    '{"Action":"output","Output":"--- PASS: TestA (0.00s)\\n"}\n{"Action":"output","Output":"ok  \\tm\\t0.1s\\n"}',
    ['go', 'passed TestA'],
  ],
  ['ok  \tm\t0.002s [no tests to run]', ['go']],
  [
    'running 2 tests\ntest a::tests::b - should panic ... ok\ntest src/lib.rs - m::f (line 3) - compile ... ok\ntest result: ok. 2 passed; 0 failed; 0 ignored; 0 measured',
    ['cargo', 'passed b', 'passed doctest of f'],
  ],
  ['running 2 tests\n..\ntest result: ok. 2 passed; 0 failed; 0 ignored; 0 measured', ['cargo-counts', 2, 0, 0]],
  [
    '<?xml version="1.0"?>\n<testsuites>\n<testcase name="a" classname="p.Sum"/>\n<testcase name="b">\n<failure message="x">\nlog\n</failure>\n</testcase>\n</testsuites>',
    ['junit', 'passed Sum > a', 'failed b'],
  ],
])('reads %j', (text, expected) => expect(read(text)).toEqual(expected));

test('what is printed does not add to a runner that was seen to pass nothing', () => {
  const probed = { readAs: 'node:test', tests: [], counts: { passed: 0, failed: 0, skipped: 0 } };
  expect(read('1..1\nok 1 - a\nrunning 1 test\ntest a ... ok\n1 passed in 0.1s', probed)).toEqual(['node:test']);
});

test('output without end is let go', () => {
  expect(read(`1..1\n${`ok ${'a'.repeat(4000)}\n`.repeat(7000)}`)).toBeUndefined();
});
