import { parse } from 'node:path';
import type { Finding } from '../domain/proof/finding.ts';
import { count } from '../kernel/text.ts';
import { type ChangedFile, pathsOf } from './change.ts';
import { beyond, compareTests, titleOf } from './compare.ts';
import { emptied, emptiedHelpers } from './emptied.ts';
import type { Standard } from './regression.ts';
import { hasPassed, type TestResult } from './reports/report.ts';
import { unlessRenumbered, unlessRetitled } from './retitled.ts';
import type { Run } from './runs/run.ts';
import { exemptable, type Scope, unlessExempt } from './scope.ts';
import type { Sitting } from './sitting.ts';
import { holdsTests } from './test-files.ts';
import { listed, subject, testNames } from './wording.ts';

/** A title that is computed, from the product or by chance, may change while its test stays as it was. */
async function trulyLost(sitting: Sitting, base: Standard, tests: TestResult[], { change }: Scope) {
  const before = base.run.report?.tests ?? [];
  const { lost, gained } = compareTests(before, tests);
  const stillThere = new Set(tests.filter(({ status }) => status === 'skipped').map(({ name }) => name));
  const changed = new Set(pathsOf(change));
  const mayBeRetitled = ({ name }: TestResult) => !stillThere.has(name);
  const untouched = (test: TestResult) => mayBeRetitled(test) && !!test.file && !changed.has(test.file);
  const byFile = ({ file = '' }: TestResult) => file;
  const unmatched = [...lost.filter((test) => !untouched(test)), ...beyond(lost.filter(untouched), gained, byFile)];
  const rest = [
    ...unmatched.filter((test) => !mayBeRetitled(test)),
    ...unlessRenumbered(unlessRetitled(unmatched.filter(mayBeRetitled), gained, change), gained, change),
  ];
  const isSpelledOut = ({ name }: TestResult) => change.some((file) => file.before.includes(titleOf(name)));
  if (gained.length === 0 || rest.every(isSpelledOut)) return rest;

  const rerun = (await sitting.again(base.task, 1)).report?.tests;
  const varying = new Set(rerun ? beyond(before, rerun) : []);
  const varies = (test: TestResult) => varying.has(test) && mayBeRetitled(test);
  return [...rest.filter((test) => !varies(test)), ...beyond(rest.filter(varies), gained, byFile)];
}

/** The changed files that may account for tests going missing, when nothing points to one. */
function suspects({ isTest }: Sitting, change: ChangedFile[]) {
  const old = change.filter(({ status }) => status !== 'added');
  const tests = old.filter(
    ({ path, before }) => isTest(path) || /#\[(?:\w+::)?test\b|^\s*(?:>>>|\/\/[/!] ```)/m.test(before),
  );
  return pathsOf(tests.length > 0 ? tests : old.length > 0 ? old : change);
}

/** The paths whose change took a test away. */
function blameFor(sitting: Sitting, change: ChangedFile[], { name, file }: TestResult) {
  const fixtures = change.filter(({ path, status }) => {
    const stem = parse(path).name;
    return status === 'deleted' && sitting.isTest(path) && stem.length > 2 && name.includes(stem);
  });
  if (file && change.some(({ path }) => path === file)) return [file];
  if (fixtures.length > 0) return pathsOf(fixtures);
  if (file) return [file];
  const title = titleOf(name).replace(/^doctest of /, '');
  const spelled = [title, title.replaceAll('_', ' ')];
  const holders = change.filter(({ before }) => spelled.some((words) => before.includes(words)));
  return suspects(sitting, holders.length > 0 ? holders : change);
}

/** Where no test can be read by name: the test files that are gone, and whose lines have mostly not moved elsewhere. */
function removedTests({ isTest }: Sitting, change: ChangedFile[]) {
  const linesOf = (text: string) => text.match(/\w.*\S/g) ?? [];
  const tests = change.filter(({ path }) => isTest(path));
  const now = new Set(tests.flatMap(({ after }) => linesOf(after)));
  const isGone = (lines: string[]) => lines.filter((line) => now.has(line)).length * 2 < lines.length;
  const isSuite = (path: string) => holdsTests(path) || /(?:^|\/)tests?\/[^/]+\.(?:sh|t)$/.test(path);
  return pathsOf(
    tests.filter(({ path, status, before }) => status === 'deleted' && isSuite(path) && isGone(linesOf(before))),
  );
}

const finding = (code: string, message: string, paths: string[]): Finding => ({
  step: 'inventory',
  code,
  message,
  ...exemptable(
    'Put them back, not skipped. A test may move to another file, and one that keeps all its code may take a new title.',
    paths,
  ),
});

/** Old tests pass whatever the code does once the helper that asserted for them is empty. */
function judgeHelpers(sitting: Sitting, scope: Scope) {
  const helpers = scope.change
    .filter(({ path, status }) => status === 'modified' && sitting.isTest(path))
    .flatMap((file) => emptiedHelpers(file).map((name) => ({ name, path: file.path })));
  const paths = unlessExempt(sitting, 'inventory', scope, [...new Set(pathsOf(helpers))]);
  const held = helpers.filter(({ path }) => paths.includes(path)).map(({ name, path }) => `${name} in ${path}`);
  return held.length > 0 ? [finding('tests-missing', `The change empties assertions: ${listed(held)}.`, paths)] : [];
}

/** Every test that passed on the base still runs and passes. */
export async function judgeInventory(sitting: Sitting, base: Standard, run: Run, scope: Scope): Promise<Finding[]> {
  const was = base.run.report;
  const now = run.report;
  if (!was) {
    const paths = unlessExempt(sitting, 'inventory', scope, removedTests(sitting, scope.change));
    return paths.length > 0 ? [finding('tests-missing', `The change removes tests: ${listed(paths)}.`, paths)] : [];
  }
  if (was.counts.passed === 0) return [];
  const isProbed = (readAs = '') => /(?:^|\+)(?:node:test|vitest|jest|mocha|pytest|unittest)(?:\+|$)/.test(readAs);
  // Printed lines are no substitute for a runner that was seen from inside.
  const imitated = isProbed(was.readAs) && !isProbed(now?.readAs);

  if (was.tests && (!now || now.tests || imitated)) {
    const gone = await trulyLost(sitting, base, (!imitated && now?.tests) || [], scope);
    const edited = scope.change.filter(({ status }) => status === 'modified');
    const lost = [...new Set([...gone, ...emptied(was.tests.filter(hasPassed), edited)])];
    const held = lost.flatMap((test) => {
      const blamed = test.file && scope.mayChange(test.file) ? [test.file] : blameFor(sitting, scope.change, test);
      const paths = unlessExempt(sitting, 'inventory', scope, blamed);
      return paths.length > 0 ? { test, paths } : [];
    });
    if (held.length === 0) return judgeHelpers(sitting, scope);
    const what = count(held.length, 'test that passed on the base is', 'tests that passed on the base are');
    const message = `${what} now missing, skipped or emptied: ${testNames(held.map(({ test }) => test))}.`;
    return [finding('tests-missing', message, [...new Set(held.flatMap(({ paths }) => paths))])];
  }

  const passed = now?.counts.passed ?? 0;
  if (passed >= was.counts.passed) return [];
  const paths = unlessExempt(sitting, 'inventory', scope, suspects(sitting, scope.change));
  const message = `${subject(base.task.of)} passed ${count(was.counts.passed, 'test')} on the base, and now passes ${passed}.`;
  return paths.length > 0 ? [finding('fewer-tests', message, paths)] : [];
}
