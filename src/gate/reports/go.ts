import * as v from 'valibot';
import { BETWEEN_NAMES, type Report, reportOf, type TestResult } from './report.ts';

export const GO_LINE = /--- (?:PASS|FAIL|SKIP): |^=== RUN |^(?:ok {2}|FAIL|\? {3})\t|^\{"(?:Time|Action)":/;
const TEST = /--- (PASS|FAIL|SKIP): (\S+) \(/;
const PACKAGE = /^(ok {2}|FAIL|\? {3})\t(\S+)(.*)/;
const STATUSES = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' } as const;
const event = v.pipe(v.string(), v.parseJson(), v.object({ Output: v.string() }));

function printedBy(line: string) {
  const parsed = line.startsWith('{') ? v.safeParse(event, line) : undefined;
  return parsed?.success ? parsed.output.Output : line;
}

export function readGo(output: string[]): Report | undefined {
  const lines = output.map(printedBy);
  if (!lines.some((line) => PACKAGE.test(line))) return undefined;
  const tests = lines.flatMap((line): TestResult[] => {
    const [, word, name] = TEST.exec(line) ?? [];
    if (name) return [{ name: name.replaceAll('/', BETWEEN_NAMES), status: STATUSES[word as keyof typeof STATUSES] }];
    const [, , unbuilt, remark] = PACKAGE.exec(line) ?? [];
    return unbuilt && remark?.includes('failed]') ? [{ name: unbuilt, status: 'broken' }] : [];
  });
  const begun = lines.filter((line) => line.startsWith('=== RUN ')).length;
  return reportOf('go', tests, begun > tests.length ? 'cut-short' : undefined);
}
