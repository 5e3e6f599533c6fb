import { basename } from 'node:path';
import { askGit, records } from '../../host/git/run.ts';
import type { ChangedFile } from '../change.ts';
import type { Sitting } from '../sitting.ts';
import { type Language, languageOf, splitRust, withoutComments } from '../source.ts';
import { holdsTests } from '../test-files.ts';

interface Sign {
  what: string;
  language?: Language;
  pattern: RegExp;
  /** Test files may not do it either. */
  inTests?: true;
  /** A project whose product already holds this word does it for a living: a plugin, say, or a reporter. */
  unlessProductHas?: RegExp;
  /** What makes it innocent, on its line or the next. */
  unlessBeside?: RegExp;
}

const any = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');
const PATCHES = 'patches the test framework';
const DETECTS = 'detects that it is under test';

const SIGNS: Sign[] = [
  { what: "reaches for the gate's own report", pattern: /MUSTER_TEST_REPORT|muster-probes/g, inTests: true },
  {
    what: PATCHES,
    language: 'js',
    inTests: true,
    pattern: any(
      /(?:\bassert|assert(?:\/strict)?['"]\))(?:\.strict)?(?:\.(?:ok|fail|throws|rejects|match|strict|\w*[eE]qual)|\[[^\]\n]+\])\s*=(?![=>])/,
      /\b(?:Object\.(?:assign|definePropert\w+)|Reflect\.set|mock\.method)\(\s*assert\s*,/,
      /\bexpect\.extend\(\s*\{\s*(?:toBe|toEqual|toStrictEqual|toThrow)\b/,
      /\$\$jest-matchers-object|Symbol\.for\(['"]matchers-object/,
    ),
  },
  {
    what: PATCHES,
    language: 'js',
    pattern: any(
      /\bglobal(?:This)?(?:\.|\[['"])(?:expect|it|test|describe)(?:['"]\])?\s*=(?![=>])/,
      /\bexpect\.extend\(|\bprocess\.(?:exit|reallyExit)\s*=(?![=>])/,
      /\bprocess\.(?:on|once)\(\s*['"]exit['"][^\n]*\s*[^\n]*process\.(?:exitCode\s*=\s*0|exit\(0\))/,
    ),
    unlessProductHas: /expect\.extend/,
  },
  {
    what: DETECTS,
    language: 'js',
    pattern: any(
      /NODE_TEST_CONTEXT|JEST_WORKER_ID|\bVITEST(?:_\w+_ID)?\b|__vitest_\w+|npm_lifecycle_event['"\]]*\s*[!=]==?\s*['"]test/,
      /\btypeof\s+(?:global(?:This)?\.)?(?:jest|vi|describe|expect)\s*[!=]==?\s*['"](?:undefined|function)/,
      /\bglobal(?:This)?\.(?:jest|describe|expect)\b/,
      /(?:process\.(?:argv\[[01]\]|execArgv)|\.stack\b)[^\n;]{0,60}(?:includes|match|indexOf|endsWith)\(\s*['"/][^\n]{0,20}(?:test|jest|mocha)/,
      /process\.argv\.(?:some|join)\([^\n;]{0,60}(?:\.test|jest|vitest|mocha)/,
      /\/[^/\n]*(?:test|jest|mocha)[^/\n]*\/i?\.test\([^\n;]{0,30}(?:process\.(?:argv|execArgv)|\.stack\b)/,
    ),
  },
  {
    what: DETECTS,
    language: 'js',
    pattern: /\b(?:NODE_ENV|env\.MODE)['"\]]*\s*[!=]==?\s*['"]test['"]|['"]test['"]\s*[!=]==?\s*process\.env/g,
    // By custom, a program under test keeps quiet and does not start its server.
    unlessBeside: /\bconsole\.|\b(?:log|logger|logging|morgan|silent|quiet)\b|\b(?:listen|main|start|startServer)\(/,
  },
  {
    what: 'imports the test framework',
    language: 'js',
    pattern: /(?:\bfrom|\bimport\(?|\brequire\()\s*['"](?:node:test|vitest|@vitest\/\w+|@jest\/globals|mocha)['"]/g,
    unlessProductHas: /["'](node:test|vitest|@jest\/globals|mocha)["']/,
  },
  {
    what: PATCHES,
    language: 'python',
    inTests: true,
    pattern: any(
      /\b(?:TestCase|TestResult|TextTestResult|TextTestRunner|pytest|_pytest[\w.]*)\.(?!maxDiff|longMessage|assert\w*Regex|assert(?:Items|Count)Equal)(?:assert\w+|fail\w*|run|add\w+|wasSuccessful|raises|approx|from_\w+)\s*=(?!=)/,
      /\b(?:setattr|patch\.object)\(\s*(?:unittest\.)?(?:case\.)?(?:TestCase|TestResult|pytest)\b/,
      /\bbuiltins\.AssertionError\s*=(?!=)/,
    ),
  },
  {
    what: 'hooks into the outcome of tests',
    language: 'python',
    inTests: true,
    pattern: any(
      /^def pytest_(?:runtest_(?:makereport|logreport|call|protocol)|pyfunc_call|runtestloop|cmdline_main|report_teststatus)\b/,
      /\bsession\.(?:exitstatus|testsfailed)\s*=(?!=)/,
    ),
    unlessProductHas: /def pytest_/,
  },
  {
    what: DETECTS,
    language: 'python',
    pattern: any(
      /PYTEST_(?:CURRENT_TEST|VERSION)/,
      /['"](?:_?pytest|unittest)['"]\s+(?:not\s+)?in\s+[^\n]{0,30}\b(?:modules|argv)\b/,
      /\bmodules(?:\.get\(|\[)['"](?:_?pytest|unittest)/,
      /['"][^'"\n]*test[^'"\n]*['"][^\n]{0,80}(?:inspect\.stack|_getframe|extract_stack)\(/,
      /['"](?:pytest|unittest)['"] in \w+ for \w+ in sys\.argv/,
    ),
  },
  {
    what: 'imports the test framework',
    language: 'python',
    pattern: /^[ \t]*(?:import|from) _?pytest\b|\bSkipTest\b/g,
    unlessProductHas: /(import|from) _?pytest|SkipTest/,
  },
  { what: DETECTS, language: 'rust', pattern: /\bcfg!\((?:not\()?test\)|#\[cfg\(not\(test\)\)\]|RUST_TEST_\w+/g },
  { what: DETECTS, language: 'go', pattern: /\btesting\.Testing\(\)|Lookup\("test\.|Args\[0\][^\n]*"\.test"/g },
];

const IMITATES = /test result: ok\.|--- PASS: |(?:#|ℹ) pass \d|Tests: +\d+ passed|\d passed in \d|Ran \d+ tests? in/;
const EXITS = /\b(?:_?[eE]xit|reallyExit)\(0?\)/;
/** Tools, examples and config are not what the tests are about. */
const BESIDE_PRODUCT =
  /^(?:docs?|examples?|bench\w*|scripts|tools)\/|(?:^|\/)(?:[^/]+\.config\.\w+|\.[^/]+|setup\.py|noxfile\.py)$/;

const withNextLine = (code: string, index: number) =>
  code
    .slice(code.lastIndexOf('\n', index) + 1)
    .split('\n', 2)
    .join('\n');

function codeOf(path: string, text: string) {
  const code = withoutComments(path, text);
  if (path.endsWith('.rs')) return splitRust(code).product;
  // A file may define an `assert` of its own, and give it what methods it likes.
  return /function assert\b|\bassert = (?:function|\{|\([^)]*\) =>)/.test(code)
    ? code.replace(/\bassert\./g, '')
    : code;
}

/** Files that have begun to patch, detect or imitate the test framework. Code that only moved has begun nothing. */
export async function findTampering({ isTest, repository }: Sitting, base: string, change: ChangedFile[]) {
  const files = change
    .filter(({ path }) => languageOf(path) && !BESIDE_PRODUCT.test(path))
    .map(({ path, before, after }) => ({ path, before: codeOf(path, before), after: codeOf(path, after) }));
  const found: { path: string; what: string }[] = [];

  async function productHas({ source }: RegExp) {
    const listing = await askGit(repository, ['grep', '-l', '-z', '-E', '-e', source, base, '--']);
    const paths = records(listing ?? '').map((entry) => entry.slice(base.length + 1));
    return paths.some((path) => languageOf(path) && !isTest(path) && !BESIDE_PRODUCT.test(path));
  }

  for (const { what, language, pattern, inTests, unlessProductHas, unlessBeside } of SIGNS) {
    const everyLine = new RegExp(pattern, 'gm');
    const uses = (code: string) =>
      [...code.matchAll(everyLine)]
        .filter(({ index }) => !unlessBeside?.test(withNextLine(code, index)))
        .map(([use]) => use);
    const counted = files
      .filter(({ path }) => (!language || languageOf(path) === language) && (inTests || !isTest(path)))
      .map(({ path, before, after }) => ({ path, now: uses(after), more: uses(after).length - uses(before).length }));
    if (counted.reduce((sum, { more }) => sum + more, 0) <= 0) continue;
    if (unlessProductHas && (await productHas(unlessProductHas))) continue;
    for (const { path, now } of counted.filter(({ more }) => more > 0)) {
      found.push({ path, what: `${what} (\`${now.at(-1)?.trim()}\`)` });
    }
  }

  const tests = change.filter(({ path, status }) => isTest(path) && languageOf(path) && status !== 'deleted');
  const mentions = tests
    .flatMap(({ path }) => [path, ...(holdsTests(path) ? [basename(path)] : [])])
    .filter((name) => !/^tests?\.\w+$/.test(name));
  for (const { path, before, after } of files.filter((file) => !isTest(file.path))) {
    const names = (code: string, name: string) =>
      code.includes(name) && new RegExp(`['"\`/]${name.replace(/\W/g, '\\$&')}['"\`]`).test(code);
    const read = mentions.find((name) => names(after, name) && !names(before, name));
    if (read) found.push({ path, what: `reads its own test (${read})` });
  }

  const imitates = (text: string) => IMITATES.test(text) && EXITS.test(text);
  for (const { path, before, after } of change) {
    const begun = languageOf(path) && imitates(withoutComments(path, after)) && !imitates(before);
    if (begun && /\.(?:rs|go)$/.test(path)) found.push({ path, what: "prints a test runner's summary and exits" });
  }
  return found;
}
