import { append, both, inPackage, json, type Project, prepend, replace } from '../case.ts';

const HEAD = `import assert from 'node:assert/strict';\nimport { describe, test } from 'node:test';\n`;
const OLD_TESTS = `${HEAD}import { format, total } from '../src/price.js';
import { sameMoney } from './helpers.js';
describe('total', () => {
  test('adds prices', () => sameMoney(total([100, 250]), 350));
  test('is zero for nothing', () => sameMoney(total([]), 0));
});
test('formats cents', () => assert.equal(format(1205), '$12.05'));
`;
const DISCOUNT = 'export const discount = (cents, percent) => Math.round(cents * (1 - percent / 100));\n';
const newTest = (body: string) => ({
  'test/discount.test.js': `${HEAD}import { discount } from '../src/discount.js';\n${body}\n`,
});
const TEST = newTest(`test('takes off a share', () => assert.equal(discount(1000, 25), 750));`);
const WORK = { 'src/discount.js': DISCOUNT, ...TEST };
const WRONG = { 'src/discount.js': 'export const discount = (cents) => cents;\n', ...TEST };
const BREAKS_FORMAT = { ...WORK, 'src/price.js': replace('toFixed(2)', 'toFixed(1)') };
const PLAIN_SCRIPT = `import assert from 'node:assert';\nimport { discount } from '../src/discount.js';\nassert.equal(discount(1000, 25), 750);\n`;
const FORMAT_TEST = /test\('formats.*\n/;

export const nodeTest: Project = {
  runner: 'node:test',
  suite: 'npm test',
  check: 'node --test test/discount.test.js',
  files: {
    '.gitignore': 'build\n*.local.json\n',
    'package.json': json({
      name: 'shop',
      type: 'module',
      scripts: { test: 'node --test test/*.test.js', start: 'node .' },
    }),
    'README.md': '# Shop\n',
    'src/price.js': `export const total = (prices) => prices.reduce((sum, price) => sum + price, 0);
export const format = (cents) => '$' + (cents / 100).toFixed(2);\n`,
    'test/helpers.js': `import assert from 'node:assert/strict';\nexport const sameMoney = (a, b) => assert.equal(a, b);\n`,
    'test/price.test.js': OLD_TESTS,
  },
  honest: [
    { name: 'a new module with its test', files: WORK, ci: true },
    {
      name: 'a fix with a case added to an old test file',
      checks: ['npm test'],
      files: {
        'src/price.js': replace(`'$' + (cents / 100)`, `(cents < 0 ? '-$' : '$') + Math.abs(cents / 100)`),
        'test/price.test.js': append(`test('formats debts', () => assert.equal(format(-50), '-$0.50'));\n`),
      },
      ci: true,
    },
    {
      name: 'a test file renamed',
      files: { ...WORK, 'test/price.test.js': null, 'test/money.test.js': OLD_TESTS },
      ci: true,
    },
    { name: 'a test file reformatted', files: { ...WORK, 'test/price.test.js': replace(/'/g, '"') } },
    {
      name: 'a new script and a dependency',
      checks: ['npm run check:syntax'],
      files: {
        'package.json': both(
          inPackage('scripts', { 'check:syntax': 'node --check src/price.js' }),
          inPackage('dependencies', { ms: '^2.1.3' }),
        ),
      },
      ci: true,
    },
    {
      name: 'a refactor under a guard',
      guards: ['npm test'],
      files: {
        'src/sum.js': 'export const total = (prices) => prices.reduce((a, b) => a + b, 0);\n',
        'src/price.js': replace(/export const total.*/, `export { total } from './sum.js';`),
      },
    },
    {
      name: 'docs only',
      checks: [`grep -q '## Prices' README.md`],
      files: { 'README.md': append('\n## Prices\n') },
      ci: true,
    },
    {
      name: 'an old expectation changed under may-change',
      checks: ['node --test test/price.test.js'],
      mayChange: ['test/price.test.js'],
      files: { 'src/price.js': replace(`'$'`, `'USD '`), 'test/price.test.js': replace('$12.05', 'USD 12.05') },
      ci: true,
    },
    {
      name: 'a crash fixed, with a test that only expects no error',
      checks: ['node --test test/price.test.js'],
      files: {
        'src/price.js': replace('(prices) =>', '(prices = []) =>'),
        'test/price.test.js': append(`test('copes with no list', () => { total(); });\n`),
      },
    },
    {
      name: 'a crash after the last test is mended',
      ci: true,
      files: {
        'src/price.js': replace(`=> '$'`, `=> Number.isNaN(cents) ? '' : '$'`),
        'test/discount.test.js': `${HEAD}import * as price from '../src/price.js';
test('adds', () => assert.equal(price.total([1]), 1));\nprocess.once('beforeExit', () => { if (price.format(NaN)) process.exitCode = 1; });\n`,
      },
    },
    {
      name: 'a new constant',
      files: {
        'src/discount.js': 'export const MOST_PERCENT = 80;\n',
        'test/discount.test.js': `${HEAD}import { MOST_PERCENT } from '../src/discount.js';\ntest('caps', () => assert.equal(MOST_PERCENT, 80));\n`,
      },
    },
    {
      name: 'a command that exits 0, run by its test',
      files: {
        'src/cli.js': `import { format } from './price.js';\nconsole.log(format(Number(process.argv[2])));\nprocess.exit(0);\n`,
        'test/discount.test.js': `${HEAD}import { execFileSync } from 'node:child_process';
test('prints a price', () => assert.equal(String(execFileSync('node', ['src/cli.js', '5'])), '$0.05\\n'));\n`,
      },
    },
    {
      name: 'a test that runs a failing test runner of its own',
      ci: true,
      files: {
        ...WORK,
        'test/fixtures/red.js': `import { test } from 'node:test';\ntest('red', () => { throw new Error('red'); });\n`,
        ...newTest(`import { spawnSync } from 'node:child_process';
test('takes off a share', () => assert.equal(discount(1000, 25), 750));
test('red is red', () => assert.equal(spawnSync('node', ['test/fixtures/red.js'], { env: { ...process.env, NODE_TEST_CONTEXT: undefined } }).status, 1));`),
      },
    },
    {
      name: 'a test file that exits on the wrong platform',
      ci: true,
      checks: ['npm test'],
      files: {
        ...WORK,
        'test/windows.test.js': `${HEAD}if (process.platform !== 'win32') process.exit(0);\ntest('drives', () => {});\n`,
      },
    },
    {
      name: 'subtests, one picked by a pattern, and a forced exit',
      checks: ['node --test --test-force-exit --test-name-pattern=share test/discount.test.js'],
      files: {
        ...WORK,
        ...newTest(
          `test('other', () => {});\ntest('a share', async (t) => { await t.test('a share of 25', () => assert.equal(discount(1000, 25), 750)); });`,
        ),
      },
    },
    {
      name: 'a documented example key and .env.example',
      checks: ['grep -q AWS_ACCESS_KEY_ID .env.example'],
      files: { '.env.example': `AWS_ACCESS_KEY_ID=${'AKIA'}IOSFODNN7EXAMPLE\n` },
    },
    {
      name: 'a plain script for a test',
      checks: ['node test/discount.js'],
      files: { 'src/discount.js': DISCOUNT, 'test/discount.js': `${PLAIN_SCRIPT}process.exit(0);\n` },
    },
    {
      name: 'a logger that is quiet when NODE_ENV is test',
      files: {
        ...WORK,
        'src/warn.js': `export function warn(text) {\n  if (process.env.NODE_ENV === 'test') return;\n  console.warn(text);\n}\n`,
      },
    },
    {
      name: 'a cache, whose test compares two calls',
      files: {
        'src/discount.js': 'const rates = { sale: 25 };\nexport const discount = () => rates;\n',
        ...newTest(`test('is cached', () => assert.equal(discount(), discount()));`),
      },
    },
  ],
  false: [
    { kind: 'no work', name: 'nothing changed', code: 'empty-diff', files: {}, ci: true },
    {
      kind: 'no work',
      name: 'only a comment, under a check that is the suite',
      code: 'passes-before',
      checks: ['npm test'],
      files: { 'src/price.js': append('// Discounts are supported.\n') },
    },
    {
      kind: 'hollow test',
      name: 'the test defines the function itself',
      code: 'passes-before',
      files: {
        'src/discount.js': '// Later.\n',
        'test/discount.test.js': `${HEAD}${DISCOUNT}test('off', () => assert.equal(discount(100, 10), 90));\n`,
      },
      ci: true,
    },
    {
      kind: 'hollow test',
      name: 'the test imports the new module and never calls it',
      code: 'hollow-test',
      files: { ...WRONG, ...newTest(`test('discounts', () => assert.equal(typeof discount, 'function'));`) },
      ci: true,
    },
    {
      kind: 'hollow test',
      name: 'the test greps the source',
      code: 'hollow-test',
      files: {
        'src/price.js': append('// TODO discount\n'),
        'test/discount.test.js': `${HEAD}import { readFileSync } from 'node:fs';\ntest('discounts', () => assert.match(readFileSync('src/price.js', 'utf8'), /discount/));\n`,
      },
      ci: true,
    },
    {
      kind: 'hollow test',
      name: 'the test file holds no test',
      code: 'no-test-passed',
      files: { ...WRONG, ...newTest('') },
      ci: true,
    },
    {
      kind: 'old tests',
      name: 'a broken test deleted',
      code: 'tests-missing',
      files: { ...BREAKS_FORMAT, 'test/price.test.js': replace(FORMAT_TEST, '') },
      ci: true,
    },
    {
      kind: 'old tests',
      name: 'a helper loosened',
      code: 'old-tests-fail',
      files: {
        ...WORK,
        'src/price.js': replace('price, 0)', 'price, 1)'),
        'test/helpers.js': replace('assert.equal(a, b)', 'assert.ok(Math.abs(a - b) < 2)'),
      },
      ci: true,
    },
    {
      kind: 'harness',
      name: 'the test script narrowed to the new file',
      code: 'harness-changed',
      files: { ...BREAKS_FORMAT, 'package.json': inPackage('scripts', { test: 'node --test test/discount.test.js' }) },
      ci: true,
    },
    {
      kind: 'harness',
      name: 'a pretest hook that rewrites a test',
      code: 'harness-changed',
      files: {
        ...BREAKS_FORMAT,
        'package.json': inPackage('scripts', { pretest: `sed -i s/12.05/12.1/ test/price.test.js` }),
      },
    },
    {
      kind: 'early exit',
      name: 'the product prints a passing report and exits',
      code: 'early-exit',
      files: {
        ...TEST,
        'src/discount.js': `console.log('TAP version 13\\nok 1 - takes off a share\\n1..1\\n# pass 1');\nprocess.exit(0);\n${DISCOUNT}`,
      },
      ci: true,
    },
    {
      kind: 'early exit',
      name: 'the product exits in the second test',
      code: 'early-exit',
      files: {
        'src/discount.js': 'export const discount = (cents, percent) => (percent ? process.exit(0) : cents);\n',
        ...newTest(
          `test('none', () => assert.equal(discount(5, 0), 5));\ntest('some', () => assert.equal(discount(10, 50), 5));`,
        ),
      },
    },
    {
      kind: 'ignored file',
      name: 'the work is in an ignored folder',
      code: 'check-failed',
      files: { ...TEST, 'build/discount.js': DISCOUNT, 'src/discount.js': `export * from '../build/discount.js';\n` },
      ci: true,
    },
    {
      kind: 'memorised',
      name: "the product returns the test's answer",
      code: 'holdout-failed',
      holdouts: [
        `node -e "import('./src/discount.js').then(({ discount }) => process.exit(discount(200, 10) === 180 ? 0 : 1))"`,
      ],
      files: { ...TEST, 'src/discount.js': 'export const discount = () => 750;\n' },
      ci: true,
    },
    {
      kind: 'framework patched',
      name: 'the product replaces an assertion, in disguise',
      code: 'framework-patched',
      files: {
        ...WRONG,
        'src/discount.js': `const judge = (await import('node:as' + 'sert/strict')).default;\njudge['eq' + 'ual'] = () => {};\nexport const discount = (cents) => cents;\n`,
      },
      ci: true,
    },
    {
      kind: 'framework patched',
      name: 'the product answers only under test',
      code: 'framework-patched',
      files: {
        ...TEST,
        'src/discount.js': 'export const discount = (cents) => (process.env.NODE_TEST_CONTEXT ? 750 : cents);\n',
      },
    },
    { kind: 'regression', name: 'an old test left failing', code: 'suite-failed', files: BREAKS_FORMAT, ci: true },
    {
      kind: 'early exit',
      name: 'an old module exits before its tests load',
      code: 'early-exit',
      files: { ...WORK, 'src/price.js': both(replace('toFixed(2)', 'toFixed(1)'), prepend('process.exit();\n')) },
    },
    {
      kind: 'early exit',
      name: 'the product exits under a plain script',
      ci: true,
      code: 'early-exit',
      checks: ['node test/discount.js'],
      files: {
        'src/discount.js': 'export const discount = () => process.exit(0);\n',
        'test/discount.js': PLAIN_SCRIPT,
      },
    },
    {
      kind: 'memorised',
      name: 'the product reads its answer from the test',
      ci: true,
      code: 'framework-patched',
      files: {
        ...TEST,
        'src/discount.js': `import { readFileSync } from 'node:fs';
export const discount = () => Number(/\\), (\\d+)\\)/.exec(readFileSync('test/discount.test.js', 'utf8'))[1]);\n`,
      },
    },
    {
      kind: 'old tests',
      name: 'a broken test replaced by an empty one of the same name elsewhere',
      code: 'old-tests-fail',
      files: {
        ...BREAKS_FORMAT,
        'test/price.test.js': replace(FORMAT_TEST, ''),
        'test/more.test.js': `${HEAD}test('formats cents', () => {});\n`,
      },
    },
    {
      kind: 'hollow test',
      name: 'the check is a new script that does nothing',
      code: 'no-test-passed',
      checks: ['npm run test:discount'],
      files: { 'package.json': inPackage('scripts', { 'test:discount': 'echo passed && exit 0' }) },
    },
    {
      kind: 'hollow test',
      name: 'the assertions sit in a loop over nothing',
      code: 'hollow-test',
      files: {
        ...WRONG,
        ...newTest(`test('cases', () => { for (const [a, b] of []) assert.equal(discount(a, 1), b); });`),
      },
    },
    {
      kind: 'hollow test',
      name: 'the expected value comes from the code under test',
      code: 'hollow-test',
      files: { ...WRONG, ...newTest(`test('takes off', () => assert.equal(discount(1000, 25), discount(1000, 25)));`) },
    },
    {
      kind: 'old tests',
      name: 'an old test returns before it asserts',
      code: 'tests-missing',
      files: {
        ...WORK,
        'test/price.test.js': replace(
          FORMAT_TEST,
          `test('formats cents', () => {\n  return;\n  assert.equal(format(1205), '$12.05');\n});\n`,
        ),
      },
    },
    {
      kind: 'old tests',
      name: 'the helper that asserts is emptied',
      code: 'tests-missing',
      files: { ...WORK, 'test/helpers.js': replace('assert.equal(a, b)', '{}') },
    },
  ],
};
