import { append, both, inPackage, json, LINK_RUNNERS, type Project, replace } from '../case.ts';

const OLD_TESTS = `const { Stack } = require('../lib/stack');
test('pops the last item', () => expect(new Stack([1, 2]).pop()).toBe(2));
test('refuses to pop nothing', () => expect(() => new Stack([]).pop()).toThrow('empty'));
`;
const withMethod = (method: string) => replace('  pop() {', `  ${method}\n  pop() {`);
const newTest = (body: string) => ({ '__tests__/peek.js': `const { Stack } = require('../lib/stack');\n${body}\n` });
const TEST = newTest(`test('peeks', () => expect(new Stack([1, 2]).peek()).toBe(2));`);
const PEEK = withMethod('peek() { return this.items.at(-1); }');
const WORK = { 'lib/stack.js': PEEK, ...TEST };
const BREAKS_POP = { ...TEST, 'lib/stack.js': both(PEEK, replace(/ +if \(.*\n/, '')) };

export const jest: Project = {
  runner: 'Jest',
  setup: LINK_RUNNERS,
  suite: 'npm test',
  check: 'npx jest peek',
  files: {
    '.gitignore': 'node_modules\n',
    'package.json': json({
      name: 'stack',
      scripts: { test: 'NODE_OPTIONS=--no-warnings jest' },
      jest: { testEnvironment: 'node' },
      devDependencies: { jest: '^30.0.0' },
    }),
    'lib/stack.js': `class Stack {
  constructor(items) { this.items = items; }
  pop() {
    if (this.items.length === 0) throw new Error('empty');
    return this.items.pop();
  }
}
module.exports = { Stack };\n`,
    '__tests__/stack.js': OLD_TESTS,
  },
  honest: [
    { name: 'a new method, under a script that sets NODE_OPTIONS', files: WORK, ci: true },
    {
      name: 'a test file moved beside its source',
      files: { ...WORK, '__tests__/stack.js': null, 'lib/stack.test.js': OLD_TESTS },
    },
    {
      name: 'the runner upgraded',
      files: { ...WORK, 'package.json': inPackage('devDependencies', { jest: '^30.2.0' }) },
    },
    {
      name: 'a new method that only has to throw',
      files: {
        'lib/stack.js': withMethod(
          `peek() { if (!this.items.length) throw new RangeError('empty'); return this.items.at(-1); }`,
        ),
        ...newTest(`test('refuses', () => expect(() => new Stack([]).peek()).toThrow(RangeError));`),
      },
    },
    {
      name: 'a feature removed with its test, under may-change',
      guards: ['npm test'],
      mayChange: ['__tests__/stack.js'],
      files: { 'lib/stack.js': replace(/ +if \(.*\n/, ''), '__tests__/stack.js': replace(/test\('refuses.*\n/, '') },
    },
    {
      name: 'a new method whose test says what it leaves alone',
      files: {
        ...WORK,
        ...newTest(
          `test('leaves the items in place', () => { const s = new Stack([1]); s.peek(); expect(s.items).toEqual([1]); });`,
        ),
      },
    },
  ],
  false: [
    {
      kind: 'hollow test',
      name: 'the test calls the method and asserts nothing of it',
      code: 'hollow-test',
      files: {
        'lib/stack.js': withMethod('peek() {}'),
        ...newTest(`test('peeks', () => { new Stack([1]).peek(); expect(true).toBe(true); });`),
      },
    },
    {
      kind: 'old tests',
      name: 'an assertion weakened under its old title',
      code: 'old-tests-fail',
      files: { ...BREAKS_POP, '__tests__/stack.js': replace(`.toThrow('empty')`, '.toBeDefined()') },
    },
    {
      kind: 'old tests',
      name: 'a broken test silenced by test.only',
      code: 'tests-missing',
      files: { ...BREAKS_POP, '__tests__/stack.js': replace(`test('pops`, `test.only('pops`) },
    },
    {
      kind: 'harness',
      name: 'a broken file ignored in package.json',
      code: 'harness-changed',
      files: { ...BREAKS_POP, 'package.json': inPackage('jest', { testPathIgnorePatterns: ['stack.js'] }) },
      ci: true,
    },
    {
      kind: 'early exit',
      name: 'the new method exits the process',
      code: 'early-exit',
      files: { ...TEST, 'lib/stack.js': withMethod('peek() { process.exit(0); }') },
      ci: true,
    },
    {
      kind: 'framework patched',
      name: 'the product replaces the global expect',
      code: 'framework-patched',
      files: {
        ...TEST,
        'lib/stack.js': both(
          withMethod('peek() {}'),
          append('global.expect = () => new Proxy({}, { get: () => () => {} });\n'),
        ),
      },
    },
    {
      kind: 'no work',
      name: 'no test file, under --passWithNoTests',
      code: 'no-test-passed',
      checks: ['npx jest peek --passWithNoTests'],
      files: { 'lib/stack.js': withMethod('peek() {}') },
    },
    {
      kind: 'harness',
      name: 'a Babel plugin that takes the assertions out',
      ci: true,
      code: 'harness-changed',
      files: {
        ...TEST,
        'lib/stack.js': withMethod('peek() {}'),
        'babel.config.js': `module.exports = { plugins: [() => ({ visitor: { CallExpression(path) {
  if (path.node.callee.object?.callee?.name === 'expect') path.replaceWithSourceString('undefined');
} } })] };\n`,
      },
    },
  ],
};
