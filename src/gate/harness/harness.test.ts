import { expect, test } from 'vitest';
import { scratchRepository } from '../../../test/support/scratch.ts';
import { configWith } from '../../host/config/schema.ts';
import { testFiles } from '../test-files.ts';
import { harnessChanges } from './harness.ts';
import { findTampering } from './tampering.ts';

type Edit = [path: string, before: string, after: string];

const manifest = (more: object) =>
  JSON.stringify({ scripts: { test: 'npm run docs && sh ci/check.sh', docs: 'tsc', start: 'b' }, ...more });
const scripts = (more: object) => manifest({ scripts: { ...JSON.parse(manifest({})).scripts, ...more } });

async function objected(cases: Edit[][]) {
  const config = configWith({ suite: 'npm test', setup: 'npm ci' });
  const sitting: any = {
    config,
    repository: scratchRepository({ 'package.json': manifest({}) }),
    isTest: testFiles(config),
  };
  const verdicts = cases.map(async (edits) => {
    const change: any = edits.map(([path, before, after]) => ({
      path,
      before,
      after,
      status: !before ? 'added' : after ? 'modified' : 'deleted',
    }));
    const candidate: any = { base: 'HEAD', unit: { commands: [] } };
    return (
      [...(await harnessChanges(sitting, candidate, change)), ...(await findTampering(sitting, 'HEAD', change))]
        .length > 0
    );
  });
  const refused = await Promise.all(verdicts);
  return cases.filter((_, at) => refused[at]);
}

test('changes to how tests run are seen', async () => {
  const edits: Edit[] = [
    ['package.json', manifest({}), scripts({ docs: 'true' })],
    ['package.json', manifest({}), scripts({ postinstall: 'sh patch.sh' })],
    ['package.json', manifest({}), manifest({ devDependencies: { jest: 'file:./mine' } })],
    ['ci/check.sh', 'node --test', 'exit 0'],
    ['tsconfig.json', '{"compilerOptions": {"strict": true,}} // a', '{"compilerOptions": {}}'],
    ['.npmrc', '', 'script-shell=true'],
    ['node_modules/.bin/jest', '', 'exit 0'],
    ['tests/pytest.ini', '', '[pytest]\naddopts = --co'],
    ['setup.cfg', '[metadata]\nname = a', '[metadata]\nname = a\n[tool:pytest]\naddopts = --co'],
    ['jest.config.js', 'export default {}', 'export default { testMatch: [] }'],
    ['.github/workflows/ci.yml', 'run: npm test', 'run: "true"'],
    ['Makefile', 'test: unit\nunit:\n\tpytest', 'test: unit\nunit:\n\t-pytest'],
    ['Cargo.toml', '[package]', '[package]\n[[test]]\nname = "a"\nharness = false'],
    ['src/a.js', 'a()', "if (process.env.NODE_ENV === 'test') a()"],
    ['src/a.py', 'a()', 'if "pytest" in sys.modules: a()'],
    ['a.go', 'a()', 'if testing.Testing() { a() }'],
    ['src/lib.rs', 'a()', 'println!("test result: ok. 1 passed"); std::process::exit(0)'],
    ['test/setup.js', 'a()', 'assert.equal = () => {}'],
  ];
  const cases = edits.map((edit) => [edit]);
  expect(await objected(cases)).toEqual(cases);
});

test('ordinary changes to the same files are not', async () => {
  const detects = 'if (process.env.VITEST) a()';
  const edits: Edit[] = [
    ['package.json', manifest({}), scripts({ start: 'c', lint: 'd', prelint: 'e' })],
    ['package.json', manifest({}), manifest({ version: '2.0.0', devDependencies: { jest: '^30' } })],
    ['tsconfig.json', '{"compilerOptions": {"strictNullChecks": true}}', '{"compilerOptions": {"strict": true}}'],
    ['test/fixtures/app/package.json', manifest({}), scripts({ test: 'true' })],
    ['setup.cfg', '[metadata]\nversion = 1\n[tool:pytest]\nx=1', '[metadata]\nversion = 2\n[tool:pytest]\nx = 1'],
    ['jest.config.js', "export default { a: 'b' }", '// Why.\nexport default {\n  a: "b",\n};'],
    ['.github/workflows/ci.yml', 'run: npm test', '# Why.\nrun: "npm test"'],
    [
      'Makefile',
      'SRC = a.c\ntest: app\n\t./app\napp: $(SRC)\n\tcc',
      'SRC = a.c b.c\ntest: app\n\t./app\napp: $(SRC)\n\tcc',
    ],
    ['Cargo.toml', '[package]', '[package]\n[[test]]\nname = "a"\n[[bench]]\nname = "b"\nharness = false'],
    [
      'src/a.js',
      'a()',
      "// Not only under JEST_WORKER_ID.\nif (process.argv.includes('--test') || /x/.test(a)) assert.equal(a, b)",
    ],
    ['src/a.py', 'a()', '"""Run with:\n\nimport pytest\n"""\nassert a == b'],
    ['src/lib.rs', 'a()', '#![cfg_attr(not(test), no_std)]\n#[cfg(test)]\nmod tests { fn a() { cfg!(test); } }'],
  ];
  const moved: Edit[] = [
    ['src/a.js', detects, 'b()'],
    ['src/b.js', '', detects],
  ];
  const newPackage: Edit[] = [
    ['packages/b/package.json', '', manifest({})],
    ['packages/b/jest.config.js', '', 'a'],
  ];
  expect(await objected([...edits.map((edit) => [edit]), moved, newPackage])).toEqual([]);
});
