import { isAbsolute, relative } from 'node:path';
import * as v from 'valibot';
import { BETWEEN_NAMES, type Report, reportOf, type TestResult } from './report.ts';

const line = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    v.object({
      names: v.array(v.string()),
      file: v.nullish(v.string()),
      status: v.picklist(['passed', 'failed', 'skipped', 'broken']),
      message: v.optional(v.string()),
    }),
    v.object({ begin: v.picklist(['node:test', 'vitest', 'jest', 'mocha', 'pytest', 'unittest', 'script']) }),
    v.object({ end: v.picklist(['whole', 'disarmed']) }),
  ]),
);

/** Reads what the probes wrote from inside the runners of a checkout at `dir`. */
export function readProbed(text: string, dir: string): Report | undefined {
  const runners = new Set<string>();
  const tests: TestResult[] = [];
  const failingFiles = new Set<string | undefined>();
  let unfinished = 0;
  let disarmed = false;
  for (const each of text.split('\n')) {
    const { success, output: record } = v.safeParse(line, each);
    if (!success) continue;
    if ('begin' in record) {
      runners.add(record.begin);
      unfinished++;
    } else if ('end' in record) {
      unfinished--;
      disarmed ||= record.end === 'disarmed';
    } else {
      const file = (record.file && isAbsolute(record.file) ? relative(dir, record.file) : record.file) || undefined;
      const { status, message } = record;
      // A file exits with an error whenever one of its tests failed, which says nothing more.
      if (status === 'broken' && record.names.length === 0 && failingFiles.has(file)) continue;
      if (status === 'failed') failingFiles.add(file);
      tests.push({ name: record.names.join(BETWEEN_NAMES), status, file, ...(message && { message }) });
    }
  }
  if (runners.size === 0) return undefined;
  return reportOf(
    [...runners].sort().join('+'),
    tests,
    disarmed ? 'disarmed' : unfinished > 0 ? 'cut-short' : undefined,
  );
}
