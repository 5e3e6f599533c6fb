import type { TestResult } from './report.ts';

const DETAIL = /^ {4}(?:expected|actual|at): /;
export const TAPE_LINE = new RegExp(`^# |${DETAIL.source}`);

/**
 * tape prints a test's title as a comment, and a TAP point for each assertion. Its tests are those titles, so that
 * rewording an assertion loses none. Undefined for the TAP of another program.
 */
export function tapeTests(document: string) {
  const isTape = /^TAP version 13\n(?:# .*\n)+(?!# |(?:not )?ok \d+ - )/.test(document);
  if (!isTape || document.includes('# Subtest')) return undefined;
  return document
    .split(/^# /m)
    .slice(1)
    .flatMap((block): TestResult[] => {
      const [name = '', ...lines] = block.split('\n');
      const points = lines.filter((line) => /^(?:not )?ok\b/.test(line));
      const counted = points.filter((line) => !/ # (?:SKIP|TODO)\b/i.test(line));
      const failed = counted.filter((line) => line.startsWith('not'));
      const message = [...failed, ...lines.filter((line) => DETAIL.test(line))].join('\n').slice(0, 1000);
      if (failed.length > 0) return [{ name, status: 'failed', message }];
      if (counted.length > 0) return [{ name, status: 'passed' }];
      return points.length > 0 || name.startsWith('SKIP ')
        ? [{ name: name.replace(/^SKIP /, ''), status: 'skipped' }]
        : [];
    });
}
