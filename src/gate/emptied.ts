import { bodiesIn, bodiesOnlyIn } from './bodies.ts';
import type { ChangedFile } from './change.ts';
import type { TestResult } from './reports/report.ts';

// These patterns read bodies, which have no spaces and one line for each line of code.
const ALWAYS_TRUE =
  /expect\((true|1)\)\.(?:to\w*\(\1?\)|to\.be\.true)|(?:assert(?:\.ok|True|!)?|t\.(?:ok|true))\((?:true|1)\)|t\.(?:pass|end)\(\)|assertTrue$|(?:self\.)?assertTrue\(True\)|^(?:pass|return)$/gm;
const NO_CODE =
  /^(?:(?:it|test)\(,(?:async)?(?:(?:\(\w*\)|\w+)=>|function\(\w*\))[{})]*|(?:async)?[\w,]*\)(?:->None)?[:{]\}?)$/;
const NO_STATEMENT = /^(?:export)?(?:async)?\(?[\w,=']*\)?(?:=>)?(?:\{\}?|:)$/;
const ASSERTS = /assert(?!\.doesNot)|expect\(|\.should\b|\.raises\(|\bfail\(/;
/** A `try` whose handler takes any failure and at most prints it. */
const SWALLOWED =
  /^try\{(?:(?!catch|finally)[\s\S])*\}\n?catch(?:\(\w+\))?\{\n?(?:console\.\w+\(.*\)\n?)?\}|^try:\n(?:(?!except|finally).*\n)*except(?:AssertionError|(?:Base)?Exception)?(?:as\w+)?:\n?(?:pass|print\(.*\))$/gm;
const RETURNS = /^(?:if\(?(?:[tT]rue|1)[):])?return$/;
const OPENS_BLOCK = /[{:]$|^(?:if|else)/;

/** The lines that can still fail: not those after a plain `return`, nor those whose failure is thrown away. */
function liveLines(body: string) {
  const lines = body.replace(SWALLOWED, '').split('\n');
  const turn = lines.findIndex((line, at) => at > 0 && (RETURNS.test(line) || OPENS_BLOCK.test(line)));
  return (RETURNS.test(lines[turn] ?? '') ? lines.slice(0, turn) : lines)
    .map((line) => line.replace(ALWAYS_TRUE, ''))
    .filter(Boolean);
}

const isEmpty = (body: string) => NO_CODE.test(liveLines(body).join(''));
const asserts = (body: string) => liveLines(body).some((line) => ASSERTS.test(line));

/** Every assertion is gone, and nothing has come that could assert in their place. */
function lostAssertions(before: string, after: string) {
  const kept = liveLines(after);
  const old = before.split('\n');
  return asserts(before) && !asserts(after) && kept.every((line) => old.includes(line));
}

/** The tests that keep their titles and have lost their code, or all their assertions. */
export function emptied(tests: TestResult[], change: ChangedFile[]) {
  const paths = new Set(change.map(({ path }) => path));
  // Product code may hold a test's title too, and is free to drop an assertion.
  const homes = new Set(tests.map(({ file }) => file));
  const files = change.filter(({ path }) => homes.has(path) || homes.has(undefined));
  return tests.filter((test) => {
    if (test.file && !paths.has(test.file)) return false;
    const now = bodiesOnlyIn('after', files, test);
    const isEmptied = (was: string) =>
      now.some((body) => (isEmpty(body) && !isEmpty(was)) || lostAssertions(was, body));
    return now.length > 0 && bodiesOnlyIn('before', files, test).some(isEmptied);
  });
}

/** The functions of a test file that used to assert, and now call nothing. */
export function emptiedHelpers(file: ChangedFile) {
  const defined = file.before.matchAll(/^(?:export )?(?:async )?(?:function|const) (\w+)|^ *def (?!test)(\w+)/gm);
  const doesNothing = (body: string) => NO_STATEMENT.test(liveLines(body).join(''));
  return [...new Set([...defined].map(([, js, python]) => js ?? python ?? ''))].filter((name) => {
    const heads = [`function ${name}(`, `const ${name} = `, `def ${name}(`];
    const now = bodiesIn(file, 'after', name, heads);
    return now.length > 0 && now.every(doesNothing) && bodiesIn(file, 'before', name, heads).some(asserts);
  });
}
