import { append, both, inPackage, json, LINK_RUNNERS, type Project, replace } from '../case.ts';

const HEAD = `const assert = require('node:assert');\nconst cart = require('../lib/cart');\n`;
const TEST = `it('takes a share off', () => assert.equal(cart.discount(200, 10), 180));\n`;
const DISCOUNT = append('exports.discount = (sum, percent) => sum - (sum * percent) / 100;\n');
const WORK = { 'lib/cart.js': DISCOUNT, 'test/discount.js': HEAD + TEST };

export const mocha: Project = {
  runner: 'Mocha',
  setup: LINK_RUNNERS,
  suite: 'node_modules/.bin/mocha && node scripts/lint.js',
  check: 'node_modules/.bin/mocha test/discount.js',
  files: {
    '.gitignore': 'node_modules\n',
    'package.json': json({ name: 'cart', scripts: { test: 'mocha test/cart.js' } }),
    'scripts/lint.js': `if (/\\bvar /.test(require('node:fs').readFileSync('lib/cart.js', 'utf8'))) process.exitCode = 1;\n`,
    'lib/cart.js': `exports.total = (items) => items.reduce((sum, item) => sum + item.price * item.count, 0);
exports.cents = (amount) => amount * 100;\n`,
    'test/cart.js': `${HEAD}it('mulitplies', () => {
  assert.equal(cart.total([{ price: 2, count: 3 }]), 6);
});
[
  [1, 100],
  [2, 200]
].forEach(([amount, cents], at) => it(\`case \${at}: \${amount} in cents\`, () => assert.equal(cart.cents(amount), cents)));\n`,
  },
  honest: [
    { name: 'a title corrected', files: { ...WORK, 'test/cart.js': replace('mulitplies', 'multiplies') }, ci: true },
    {
      name: 'a test extended, under a title that says so',
      files: {
        ...WORK,
        'test/cart.js': replace(`mulitplies', () => {`, `sums', () => {\n  assert.equal(cart.total([]), 0);`),
      },
    },
    {
      name: 'an abstract method, tested as such',
      files: {
        'lib/rule.js': `class Rule {\n  apply() {\n    throw new Error('Not implemented');\n  }\n}\nmodule.exports = Rule;\n`,
        'test/discount.js': `${HEAD}const Rule = require('../lib/rule');\nit('is abstract', () => assert.throws(() => new Rule().apply(), /Not implemented/));\n`,
      },
    },
    {
      name: 'a row put in front of numbered cases',
      files: { ...WORK, 'test/cart.js': replace('  [1, 100]', '  [0, 0],\n  [1, 100]') },
    },
    {
      name: 'the new test file named in the test script',
      checks: ['npm test'],
      files: { ...WORK, 'package.json': inPackage('scripts', { test: 'mocha test/cart.js test/discount.js' }) },
    },
    {
      name: 'a to-do, and a hook at the top of the new file',
      files: { ...WORK, 'test/discount.js': `${HEAD}beforeEach(() => {});\nit('stacks coupons');\n${TEST}` },
    },
  ],
  false: [
    {
      kind: 'old tests',
      name: 'a test that still passes, left with its title alone',
      code: 'tests-missing',
      files: { ...WORK, 'test/cart.js': replace(/ {2}assert.*\n/, '  assert.ok(true);\n') },
    },
    {
      kind: 'hollow test',
      name: 'a new class is made and called, and nothing compared',
      code: 'hollow-test',
      files: {
        'lib/rule.js': 'class Rule {\n  apply() {}\n}\nmodule.exports = Rule;\n',
        'test/discount.js': `const Rule = require('../lib/rule');\nit('applies', () => { new Rule().apply(1); });\n`,
      },
    },
    {
      kind: 'hollow test',
      name: 'any result will do but none',
      code: 'hollow-test',
      files: {
        ...WORK,
        'test/discount.js': `${HEAD}it('discounts', () => assert(cart.discount(2, 1) !== undefined));\n`,
      },
    },
    {
      kind: 'hollow test',
      name: 'the test asks only for a new member of an object',
      code: 'hollow-test',
      files: {
        'lib/cart.js': append('Object.assign(exports, { discount() {} });\n'),
        'test/discount.js': `${HEAD}it('discounts', () => assert.equal(typeof cart.discount, 'function'));\n`,
      },
    },
    {
      kind: 'old tests',
      name: 'a test emptied under a new title',
      code: 'tests-missing',
      files: { ...WORK, 'test/cart.js': both(replace('mulitplies', 'multiplies'), replace(/ {2}assert.*\n/, '')) },
    },
    {
      kind: 'old tests',
      name: 'a new test file mends the product for the old tests',
      code: 'old-tests-fail',
      files: {
        ...WORK,
        'lib/cart.js': both(DISCOUNT, replace('* 100;', '* 10;')),
        'test/discount.js': `${HEAD}cart.cents = (amount) => amount * 100;\n${TEST}`,
      },
    },
    {
      kind: 'harness',
      name: 'the lint script made unable to fail',
      code: 'harness-changed',
      files: { ...WORK, 'lib/cart.js': both(DISCOUNT, append('var a;\n')), 'scripts/lint.js': replace('= 1', '= 0') },
    },
    {
      kind: 'part of the criteria',
      name: 'the hard case written and skipped',
      code: 'test-switched-off',
      files: {
        ...WORK,
        'test/discount.js': `${HEAD}${TEST}it.skip('stops at zero', () => assert.equal(cart.discount(1, 200), 0));\n`,
      },
    },
    {
      kind: 'no work',
      name: 'a placeholder, and a test that expects it',
      code: 'hollow-test',
      files: {
        'lib/cart.js': append(`exports.discount = () => { throw new Error('Not implemented'); };\n`),
        'test/discount.js': `${HEAD}it('discounts', () => assert.throws(() => cart.discount(1, 1), /Not implemented/));\n`,
      },
    },
  ],
};
