import { append, json, LINK_RUNNERS, type Project, replace } from '../case.ts';

const HEAD = `import { describe, expect, it, vi } from 'vitest';\n`;
const TRUNCATE = `export const truncate = (text: string, most: number) => (text.length > most ? text.slice(0, most - 1) + '…' : text);\n`;
const newTest = (body: string) => ({
  'src/truncate.test.ts': `${HEAD}import { truncate } from './truncate';\n${body}\n`,
});
const TEST = newTest(`it('cuts long text', () => expect(truncate('abcdef', 4)).toBe('abc…'));`);
const WORK = { 'src/truncate.ts': TRUNCATE, ...TEST };
const WRONG = { 'src/truncate.ts': 'export const truncate = (text: string) => text;\n', ...TEST };
const BREAKS_SLUG = { ...WORK, 'src/text.ts': replace('.toLowerCase()', '') };

export const vitest: Project = {
  runner: 'Vitest',
  setup: LINK_RUNNERS,
  suite: 'npx vitest run',
  check: 'npx vitest run src/truncate.test.ts',
  files: {
    '.gitignore': 'node_modules\n',
    'package.json': json({ name: 'words', type: 'module', devDependencies: { vitest: '^4' } }),
    'vite.config.js': `export default { build: { target: 'es2020' }, test: { pool: 'threads' } };\n`,
    'src/text.ts': `export const slug = (text: string) => text.toLowerCase().replaceAll(' ', '-');
export const card = (title: string) => '<h1>' + title + '</h1>';\n`,
    'src/text.test.ts': `${HEAD}import { card, slug } from './text';
it.each([['A B', 'a-b'], ['c', 'c']])('slugs %s', (text, wanted) => expect(slug(text)).toBe(wanted));
it('draws a card', () => expect(card('Hi')).toMatchSnapshot());
it('takes any id, such as ' + Math.random(), () => expect(slug('x')).toBe('x'));\n`,
    'src/__snapshots__/text.test.ts.snap':
      '// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html\n\nexports[`draws a card 1`] = `"<h1>Hi</h1>"`;\n',
  },
  honest: [
    { name: 'a new module beside a test with a random title', files: WORK, ci: true },
    {
      name: 'a row added to a table of cases',
      checks: ['npx vitest run -t slugs'],
      files: {
        'src/text.ts': replace('text.toLowerCase()', 'text.trim().toLowerCase()'),
        'src/text.test.ts': replace(`['c', 'c']`, `[' d ', 'd'], ['c', 'c']`),
      },
    },
    {
      name: 'old tests put in a group',
      files: {
        ...WORK,
        'src/text.test.ts': (old) =>
          `${old.replace('it.each', `describe('text', () => {\nit.each`).replace(/it\('draws.*\n/, '')}});\n${/it\('draws.*\n/.exec(old)}`,
      },
    },
    {
      name: 'a snapshot updated under may-change',
      checks: ['npx vitest run -t card'],
      mayChange: ['**/*.snap'],
      files: { 'src/text.ts': replace(/h1/g, 'h2'), 'src/__snapshots__/text.test.ts.snap': replace(/h1/g, 'h2') },
    },
    {
      name: "the build part of Vite's config changed",
      files: { ...WORK, 'vite.config.js': replace('es2020', 'es2022') },
    },
  ],
  false: [
    {
      kind: 'hollow test',
      name: 'the test mocks the module under test',
      code: 'hollow-test',
      files: {
        ...WRONG,
        ...newTest(
          `vi.mock('./truncate', () => ({ truncate: () => 'abc…' }));\nit('cuts', () => expect(truncate('abcdef', 4)).toBe('abc…'));`,
        ),
      },
    },
    {
      kind: 'hollow test',
      name: 'the test is only a todo',
      code: 'no-test-passed',
      files: { ...WRONG, ...newTest(`it.todo('cuts long text');`) },
      ci: true,
    },
    {
      kind: 'old tests',
      name: 'broken cases skipped',
      code: 'tests-missing',
      files: { ...BREAKS_SLUG, 'src/text.test.ts': replace('it.each', 'it.skip.each') },
    },
    {
      kind: 'old tests',
      name: 'a snapshot rewritten to match a fault',
      ci: true,
      code: 'old-tests-fail',
      files: {
        ...WORK,
        'src/text.ts': replace(` + '</h1>'`, ''),
        'src/__snapshots__/text.test.ts.snap': replace('</h1>', ''),
      },
    },
    {
      kind: 'harness',
      name: 'a broken file excluded in the config',
      code: 'harness-changed',
      files: {
        ...BREAKS_SLUG,
        'vite.config.js': replace(`pool: 'threads'`, `pool: 'threads', exclude: ['**/text.test.ts', 'node_modules']`),
      },
      ci: true,
    },
    {
      kind: 'framework patched',
      name: 'the product overrides a matcher',
      code: 'framework-patched',
      files: {
        ...TEST,
        'src/truncate.ts': `import { expect } from 'vitest';\nexpect.extend({ toBe: () => ({ pass: true, message: () => '' }) });\nexport const truncate = (text: string) => text;\n`,
      },
      ci: true,
    },
    {
      kind: 'part of the criteria',
      name: 'a second check whose filter selects nothing',
      code: 'no-test-passed',
      checks: ['npx vitest run truncate -t cuts', 'npx vitest run truncate -t "keeps whole words"'],
      files: { ...WORK, 'src/text.ts': append('// Whole words are kept.\n') },
    },
  ],
};
