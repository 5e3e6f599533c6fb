import { type Report, reportOf, sumOf, type TestResult } from './report.ts';

export const CARGO_LINE = /^(?:running \d+ tests?$|test .+ \.\.\. |test result: )/;
const SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored/;
const TEST = /^test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\. (ok|FAILED|ignored)\b/;
const DOCTEST = /^\S+\.\w+ - (.*?) ?\(line \d+\)$/;
const STATUSES = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' } as const;

/** A module path tells where a test lies, and a doctest's line where it starts: neither is part of its name. */
function nameOf(printed: string) {
  const documented = DOCTEST.exec(printed)?.[1];
  return documented === undefined
    ? printed.replace(/^.*::/, '')
    : `doctest of ${documented.replace(/^.*::/, '') || 'the crate'}`;
}

export function readCargo(lines: string[]): Report | undefined {
  const begun = lines.filter((line) => /^running \d+ tests?$/.test(line)).length;
  if (begun === 0) return undefined;
  const summaries = lines.flatMap((line) => {
    const [, passed, failed, skipped] = SUMMARY.exec(line) ?? [];
    return passed ? [{ passed: Number(passed), failed: Number(failed), skipped: Number(skipped) }] : [];
  });
  const tests = lines.flatMap((line): TestResult[] => {
    const [, printed, word] = TEST.exec(line) ?? [];
    return printed ? [{ name: nameOf(printed), status: STATUSES[word as keyof typeof STATUSES] }] : [];
  });
  const named = reportOf('cargo', tests, summaries.length < begun ? 'cut-short' : undefined);
  const counts = sumOf(summaries);
  // With --nocapture a test's own output can come between its name and its result.
  return named.counts.passed >= counts.passed ? named : { ...named, readAs: 'cargo-counts', counts, tests: undefined };
}
