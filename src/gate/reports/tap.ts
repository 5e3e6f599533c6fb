import { Parser, type Result } from 'tap-parser';
import { BETWEEN_NAMES, type Report, reportOf, standsForFile, type TestResult } from './report.ts';
import { TAPE_LINE, tapeTests } from './tape.ts';

export const TAP_LINE =
  /^\s*(?:(?:not )?ok(?: |$)|1\.\.\d|# Subtest|TAP version \d|Bail out!|type: 'suite'$|failureType: 'subtestsFailed'$|---$|\.\.\.$)/;

export function readTap(lines: string[]): Report | undefined {
  const tap = lines.filter((line) => (TAP_LINE.test(line) || TAPE_LINE.test(line)) && !line.startsWith('ok  \t'));
  if (!tap.some((line) => /^(?:TAP version \d+|1\.\.\d+(?: #.*)?)$/.test(line))) return undefined;
  const tests: TestResult[] = [];
  let whole = true;

  function listen(parser: Parser, groups: string[]) {
    parser.on('child', (child: Parser) => listen(child, standsForFile(child.name) ? groups : [...groups, child.name]));
    parser.on('assert', ({ ok, name, skip, todo, diag }: Result) => {
      const isTest = !standsForFile(name) && diag?.type !== 'suite';
      // A group fails whenever one of its tests does, which says nothing more.
      if (!isTest && (ok || diag?.failureType === 'subtestsFailed')) return;
      const status = skip || todo ? 'skipped' : ok ? 'passed' : isTest ? 'failed' : 'broken';
      tests.push({ name: [...groups, name].join(BETWEEN_NAMES), status });
    });
  }

  // A script may run several programs, each of which prints a document of its own.
  for (const document of `${tap.join('\n')}\n`.split(/^(?=TAP version)/m)) {
    const parser = new Parser(({ plan, count }) => {
      whole &&= /^1\.\.\d/m.test(document) && count >= (plan.end ?? 0);
    });
    const titled = tapeTests(document);
    if (!titled) listen(parser, []);
    for (const test of titled ?? []) tests.push(test);
    parser.end(document.replace(/.*\n/g, (line) => (TAP_LINE.test(line.trimEnd()) ? line : '')));
  }
  return reportOf('tap', tests, whole ? undefined : 'cut-short');
}
