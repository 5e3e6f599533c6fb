import { expect, test } from 'vitest';
import { scratchGate } from '../test/support/scratch-gate.ts';
import { LINK_RUNNERS } from './case.ts';

const tests = (head: string) =>
  `${head}\ndescribe('g', () => { it('a', () => {}); it.skip('b', () => {}); it('c', () => { throw 1; }); });\n`;
const FILES = {
  'node/a.test.js': tests(`const { describe, it } = require('node:test');`),
  'test/a.js': tests(''),
  'test_a.py':
    'import unittest\nclass A(unittest.TestCase):\n  def test_a(self): pass\n  def test_b(self): self.skipTest("")\n  def test_c(self): self.fail()\n',
};

test.each([
  ['npx mocha --reporter dot', 'mocha'],
  ['node --test --test-reporter=dot node/a.test.js > /dev/null', 'node:test'],
  ['node node/a.test.js', 'node:test'],
  ['MUSTER_TEST_REPORT= node --test --test-reporter=tap node/a.test.js', 'tap'],
  ['MUSTER_TEST_REPORT= node --test --test-reporter=junit node/a.test.js', 'junit'],
  ['python3 -I -m unittest', 'unittest-counts'],
  ['python3 -I -m unittest -v', 'unittest-output'],
  ['python3 -I -m pytest -qq --junitxml=out.xml', 'junit'],
])('`%s` is read as %s', async (suite, readAs) => {
  const { gate, base } = await scratchGate(FILES, { suite, setup: suite.includes('mocha') ? LINK_RUNNERS : undefined });
  expect((await gate.baseline(base)).receipts).toMatchObject([{ readAs, tests: { passed: 1, failed: 1, skipped: 1 } }]);
});
