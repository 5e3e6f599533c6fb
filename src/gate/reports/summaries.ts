import type { TestCounts } from '../../domain/proof/receipt.ts';
import { BETWEEN_NAMES, combined, type Report, reportOf, standsForFile, sumOf, type TestResult } from './report.ts';

/** How a runner prints where no probe reaches it: in a container, or behind a tool that clears the environment. */
interface Dialect {
  runner: string;
  summary: RegExp;
  /** A line about one test, with the groups `name` and `mark`. */
  test?: RegExp;
}

const TICKED = /^\s*(?<mark>[✔✓✖✕×﹣○↓]) (?<name>.+?)(?: \(?[\d.]+ ?m?s\)?)?(?<skip> # .*)?$/;

const DIALECTS: Dialect[] = [
  { runner: 'node:test', summary: /^ℹ (?:pass|fail|skipped|todo|cancelled) \d+$/, test: TICKED },
  { runner: 'jest', summary: /^Tests: +(?:\d+ \w+, )*\d+ total$/, test: TICKED },
  { runner: 'vitest', summary: /^ +Tests {2}(?:\d+ \w.* \(\d+\)|no tests)$/, test: TICKED },
  { runner: 'mocha', summary: /^ {2}\d+ (?:passing \(\w+\)|failing|pending)$/, test: TICKED },
  {
    runner: 'ava',
    summary: /^ {2}\d+ (?:tests? (?:passed|failed|skipped|todo)|known failures?)$/,
    // Titles are prefixed with their file when several files run.
    test: /^ {2}(?<mark>[✔-]) (?<skip>\[(?:skip|todo|expected fail)\] )?(?:.* › )?(?<name>.+?)(?: \([\d.ms ]+\))?$/,
  },
  { runner: 'uvu', summary: /^ {2}(?:Total: {5}|Passed: {4}|Skipped: {3})\d+$/ },
  {
    runner: 'pytest',
    summary:
      /^(?:=+ )?(?:no tests ran|(?:\d+ (?:passed|failed|skipped|deselected|x\w+|errors?|warnings?|subtests \w+|rerun),? ?)+) in [\d.]+s/,
    test: /^\S+\.py::(?<name>.+?) (?<mark>PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)\b/,
  },
  {
    runner: 'unittest',
    summary: /^Ran \d+ tests? in [\d.]+s$|^(?:OK|FAILED) \((?:[a-z ]+=\d+(?:, )?)+\)$/,
    test: /^(?<name>\w+) \([\w.]+\) \.\.\. (?<mark>ok|FAIL|ERROR|skipped|expected failure)/,
  },
];

export const SUMMARY_LINES = DIALECTS.flatMap(({ summary, test }) => (test ? [summary, test] : [summary]));

const statusOf = (word: string) =>
  /^(?:[✔✓]|ok|x?pass(?:ed|ing)?|ran)$/i.test(word)
    ? 'passed'
    : /^(?:[✖✕×]|fail(?:ed|ing|ures)?|errors?|cancelled)$/i.test(word)
      ? 'failed'
      : /^(?:[﹣○↓]|skipped|pending|todo|known|xfail(?:ed)?|expected fail.*)$/i.test(word)
        ? 'skipped'
        : undefined;

function countsIn(line: string): TestCounts {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  const wordFirst = /^(?:ℹ|Ran|OK|FAILED| +\w+: +\d+$)/.test(line);
  const pair = wordFirst
    ? /(?<word>(?:expected )?\w+)(?:[ =]|: +)(?<n>\d+)\b(?!\.)/g
    : /(?<n>\d+) (?:tests? )?(?<word>\w+)/g;
  for (const { groups: { word = '', n } = {} } of line.matchAll(pair)) {
    const status = statusOf(word);
    if (status) counts[status] += Number(n);
  }
  // unittest first says how many ran, and then how many of those did not pass.
  if (/^(?:OK|FAILED)/.test(line)) counts.passed -= counts.failed + counts.skipped;
  return counts;
}

function read({ runner, summary, test }: Dialect, lines: string[]): Report[] {
  const summaries = lines.filter((line) => summary.test(line));
  if (summaries.length === 0) return [];
  const counts = sumOf(summaries.map(countsIn));
  const listed = lines.flatMap((line): TestResult[] => {
    const { name, mark = '', skip } = test?.exec(line)?.groups ?? {};
    const status = skip ? 'skipped' : statusOf(mark);
    return name && status ? [{ name: name.replace(/^\S+\.\w+ > /, '').replaceAll('::', BETWEEN_NAMES), status }] : [];
  });
  const tests = listed.filter(({ name }) => !standsForFile(name));
  if (runner === 'node:test')
    counts.passed -= listed.filter((one) => one.status === 'passed' && standsForFile(one.name)).length;
  counts.passed = Math.max(0, counts.passed);
  const named = reportOf(`${runner}-output`, tests);
  const addsUp = named.counts.passed === counts.passed && named.counts.failed === counts.failed;
  return [addsUp ? named : { readAs: `${runner}-counts`, counts }];
}

/** Names count only when they add up to the runner's own summary. */
export const readSummaries = (lines: string[]) => combined(DIALECTS.flatMap((dialect) => read(dialect, lines)));
