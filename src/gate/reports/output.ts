import { stripVTControlCharacters } from 'node:util';
import { CARGO_LINE, readCargo } from './cargo.ts';
import { GO_LINE, readGo } from './go.ts';
import { readJunit } from './junit.ts';
import { combined, type Report } from './report.ts';
import { readSummaries, SUMMARY_LINES } from './summaries.ts';
import { readTap, TAP_LINE } from './tap.ts';
import { TAPE_LINE } from './tape.ts';

const XML_LINE = /^\s*<\/?(?:\?xml|testsuites?|testcase|skipped)\b/;
const XML_FAILURE = /^\s*<(failure|error)\b/;
const TELLING = new RegExp(
  [TAP_LINE, TAPE_LINE, CARGO_LINE, GO_LINE, XML_LINE, XML_FAILURE, ...SUMMARY_LINES]
    .map(({ source }) => source.replace(/\(\?<\w+>/g, '(?:'))
    .join('|'),
);
/** Room for about 200,000 tests. Each line is charged for its upkeep too, so that short ones cannot fill memory. */
const MOST_BYTES = 24 * 1024 * 1024;
const UPKEEP = 64;

const present = (reports: (Report | undefined)[]) => reports.filter((report) => report !== undefined);

/** Keeps the lines of a command's output that a reader could use, and no others. */
export function watchOutput() {
  let lines: string[] = [];
  let bytes = 0;
  return {
    onLine(raw: string) {
      if (bytes > MOST_BYTES) return;
      const line = (raw.includes('\u001b') ? stripVTControlCharacters(raw) : raw).trimEnd();
      if (!TELLING.test(line)) return;
      bytes += line.length + UPKEEP;
      if (bytes > MOST_BYTES) lines = [];
      else lines.push(line);
    },

    /**
     * Any code can print. So where a probe saw the runner from inside, output counts only for the runners that have
     * no probe, and only beside tests that really passed.
     */
    report(probed: Report | undefined) {
      if (probed?.counts.passed === 0) return probed;
      const compiled = present([readCargo(lines), readGo(lines)]);
      if (probed) return combined([probed, ...compiled]);
      const xml = lines.flatMap((line) =>
        XML_LINE.test(line) ? line : (XML_FAILURE.exec(line)?.[0].concat('/>') ?? []),
      );
      const printed = readJunit(xml.join('\n')) ?? readTap(lines) ?? readSummaries(lines);
      return combined([...compiled, ...present([printed])]);
    },
  };
}
