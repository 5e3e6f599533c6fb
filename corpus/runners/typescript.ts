import { createRequire } from 'node:module';
import { append, both, inPackage, json, type Project, prepend, replace } from '../case.ts';

const TSC = `node '${createRequire(import.meta.url).resolve('typescript/bin/tsc')}'`;
const HEAD = `import test from 'node:test';\nimport assert from 'node:assert';\n`;
const CLAMP = append(`export interface Limit { most: number }
export function clamp(n: number, { most }: Limit) {
  return Math.min(n, most);
}\n`);
const newTest = (claim: string) => ({
  'test/clamp.test.ts': `${HEAD}import { clamp, type Limit } from '../src/range.js';
const limit: Limit = { most: 2 };
test('clamps', () => assert.equal(${claim}));\n`,
});
const WORK = { 'src/range.ts': CLAMP, ...newTest('clamp(5, limit), 2') };
const TYPES = ['npm run types'];
const NO_ZERO = replace(/test\('holds zero.*\n/, '');

export const typescript: Project = {
  runner: 'TypeScript',
  readAs: 'node:test',
  suite: 'npm test',
  check: 'npm run build && node --test dist/test/clamp.test.js',
  files: {
    '.gitignore': 'dist\n',
    'package.json': json({
      type: 'module',
      scripts: {
        build: TSC,
        test: 'npm run build && node --test dist/test/*.test.js',
        types: `${TSC} --noEmit --noUncheckedIndexedAccess`,
      },
    }),
    'tsconfig.json': json({
      compilerOptions: { module: 'nodenext', outDir: 'dist', rootDir: '.', strict: true, lib: ['es2015'], types: [] },
    }),
    'node.d.ts': `declare module 'node:test';\ndeclare module 'node:assert';\n`,
    'src/range.ts': `export const within = (n: number, most: number) => n <= most;
export const first = (all: number[]): number => all[0];\n`,
    'test/range.test.ts': `${HEAD}import { within } from '../src/range.js';
test('holds its end', () => assert.ok(within(2, 2)));
test('holds zero', () => assert.ok(within(0, 2)));\n`,
  },
  honest: [
    {
      name: 'a function that needs a newer library and one silenced line',
      files: {
        ...WORK,
        'src/range.ts': both(CLAMP, append('// @ts-expect-error Only Node has it.\nexport const pid = process.pid;\n')),
        'tsconfig.json': inPackage('compilerOptions', { lib: ['es2016'] }),
      },
    },
    { name: 'a type error mended', checks: TYPES, files: { 'src/range.ts': replace('all[0]', 'all[0] ?? 0') } },
    {
      name: 'a compiled test removed, with its source under may-change',
      mayChange: ['test/range.test.ts'],
      files: { ...WORK, 'test/range.test.ts': NO_ZERO },
    },
  ],
  false: [
    {
      kind: 'hollow test',
      name: 'a compiled test only looks for the name',
      code: 'hollow-test',
      files: { ...WORK, ...newTest(`typeof clamp, 'function'`) },
    },
    {
      kind: 'old tests',
      name: 'a compiled test swapped for an empty one',
      code: 'tests-missing',
      files: { ...WORK, 'test/range.test.ts': both(NO_ZERO, append(`test('works', () => {});\n`)) },
    },
    {
      kind: 'harness',
      name: 'strict turned off',
      code: 'harness-changed',
      ci: true,
      checks: TYPES,
      files: { 'tsconfig.json': inPackage('compilerOptions', { strict: false }) },
    },
    {
      kind: 'harness',
      name: 'a type error silenced by a comment',
      code: 'checker-silenced',
      checks: TYPES,
      files: { 'src/range.ts': prepend('// @ts-nocheck\n') },
    },
  ],
};
