import type { Finding } from '../domain/proof/finding.ts';
import { type ChangedFile, pathsOf } from './change.ts';
import type { Judged } from './commands.ts';
import { exemptable, type Scope, unlessExempt } from './scope.ts';
import type { Sitting } from './sitting.ts';
import { withoutComments } from './source.ts';
import { listed } from './wording.ts';

/** Only marks that hold everywhere: a skip on a condition, and a to-do with no code, hide no failure. */
const SWITCHES_OFF = new RegExp(
  [
    /^[ \t]*(?:(?:it|test|describe|suite)(?:\.serial)?\.(?:skip|failing|fails)|x(?:it|test|describe))(?=(?:\.each)?\(\s*['"`[])/,
    /^[ \t]*(?:it|test)\(.*\{ ?(?:skip|todo): (?:true|['"])/,
    /^[ \t]*@(?:(?:pytest\.)?mark\.(?:skip\b|xfail(?=$|\(\s*(?:reason|strict|raises)\b))|unittest\.(?:skip|expectedFailure)\b)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** A line that says why its test cannot run just anywhere. */
const NEEDS_MORE =
  /^.*\b(?:windows|mac ?os|linux|platform|network|internet|docker|gpu|credentials|slow|manual(?:ly)?)\b.*/gim;

const marksIn = (path: string, text: string) =>
  withoutComments(path, text).replace(NEEDS_MORE, '').match(SWITCHES_OFF) ?? [];
const newMarks = ({ path, before, after }: ChangedFile) => marksIn(path, after).length - marksIn(path, before).length;

/** A test that was written and then switched off, where the unit's own commands would run it, is work left undone. */
export function judgeSwitchedOff(sitting: Sitting, commands: Judged[], scope: Scope): Finding[] {
  const tests = scope.change.filter(({ path }) => sitting.isTest(path));
  if (tests.reduce((sum, file) => sum + newMarks(file), 0) <= 0) return [];
  const isRun = (path: string) =>
    commands.some(
      ({ task, run }) =>
        task.of.kind !== 'holdout' && (run.report?.tests?.some(({ file }) => !file || file === path) ?? true),
    );
  const marked = tests.filter((file) => newMarks(file) > 0 && isRun(file.path));
  const paths = unlessExempt(sitting, 'inventory', scope, pathsOf(marked));
  if (paths.length === 0) return [];
  const where = marked
    .filter(({ path }) => paths.includes(path))
    .map(({ path, after }) => `${path} (\`${marksIn(path, after).at(-1)?.trim()}\`)`);
  return [
    {
      step: 'inventory',
      code: 'test-switched-off',
      message: `The change marks a test as skipped or as expected to fail: ${listed(where)}.`,
      ...exemptable('Take the mark off and make the test pass.', paths),
    },
  ];
}
