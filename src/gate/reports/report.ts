import type { TestCounts } from '../../domain/proof/receipt.ts';

export interface TestResult {
  /** Its groups and title, joined by `BETWEEN_NAMES`. It holds no file or module, so it survives a move. */
  name: string;
  /** `broken` is not a test: it stands for a file, group or hook that failed by itself. */
  status: 'passed' | 'failed' | 'skipped' | 'broken';
  /** From the root of the repository, where the runner tells it. */
  file?: string;
  message?: string;
}

/** What a test runner said about one execution. */
export interface Report {
  readAs: string;
  counts: TestCounts;
  /** Absent when only counts could be read. */
  tests?: TestResult[];
  /** `cut-short`: a runner began and never finished. `disarmed`: its assertions could no longer fail. */
  fault?: 'cut-short' | 'disarmed';
}

export const BETWEEN_NAMES = ' > ';

export const hasFailed = (test: TestResult) => test.status === 'failed' || test.status === 'broken';
export const hasPassed = (test: TestResult) => test.status === 'passed';

export function reportOf(readAs: string, tests: TestResult[], fault?: Report['fault']): Report {
  const passed = tests.filter(hasPassed).length;
  const failed = tests.filter(hasFailed).length;
  return {
    readAs,
    tests,
    counts: { passed, failed, skipped: tests.length - passed - failed },
    ...(fault && { fault }),
  };
}

export const sumOf = (parts: TestCounts[]) =>
  parts.reduce(
    (sum, part) => ({
      passed: sum.passed + part.passed,
      failed: sum.failed + part.failed,
      skipped: sum.skipped + part.skipped,
    }),
    { passed: 0, failed: 0, skipped: 0 },
  );

/** One report for a command that ran several runners. */
export function combined(reports: Report[]): Report | undefined {
  if (reports.length < 2) return reports[0];
  return {
    readAs: [...new Set(reports.map((report) => report.readAs))].join('+'),
    counts: sumOf(reports.map((report) => report.counts)),
    tests: reports.every((report) => report.tests) ? reports.flatMap((report) => report.tests ?? []) : undefined,
    fault: reports.find((report) => report.fault)?.fault,
  };
}

/** node:test names a file that holds no test as if it were one. */
export const standsForFile = (name: string) => /^(?:\/.*|\S+)\.[cm]?[jt]sx?$/.test(name);
