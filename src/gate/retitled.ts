import { bodiesOnlyIn } from './bodies.ts';
import type { ChangedFile } from './change.ts';
import { beyond, titleOf } from './compare.ts';
import type { TestResult } from './reports/report.ts';
import { withoutComments } from './source.ts';

/** Whether every line is still there, in its order. */
function keepsLines(before: string, after: string) {
  const linesOf = (text: string) => text.split('\n').map((line) => line.trim().replace(/,$/, ''));
  const now = linesOf(after);
  let at = 0;
  return linesOf(before).every((line) => {
    if (line) at = now.indexOf(line, at) + 1;
    return !line || at > 0;
  });
}

/** Of `lost`, the tests whose code does not now pass, whole, under another title. */
export function unlessRetitled(lost: TestResult[], gained: TestResult[], change: ChangedFile[]) {
  if (lost.length === 0) return lost;
  const heirs = gained.map((test) => bodiesOnlyIn('after', change, test)).filter(({ length }) => length);
  return lost.filter((test) => {
    // A title on a line of its own says nothing of its test.
    const bodies = bodiesOnlyIn('before', change, test).filter((body) => /\w\W+\w/.test(body));
    const heir = heirs.findIndex((theirs) => theirs.some((now) => bodies.some((was) => keepsLines(was, now))));
    if (heir >= 0) heirs.splice(heir, 1);
    return heir < 0;
  });
}

const onlyGrew = ({ path, before, after }: ChangedFile) =>
  keepsLines(withoutComments(path, before), withoutComments(path, after));

/** Of `lost`, the tests that a new row in their table has not merely given another number. */
export function unlessRenumbered(lost: TestResult[], gained: TestResult[], change: ChangedFile[]) {
  if (lost.length === 0) return lost;
  const grown = change.filter((file) => file.status === 'modified' && onlyGrew(file));
  const isNumbered = ({ name, file }: TestResult) =>
    grown.some(({ path }) => !file || path === file) && !change.some(({ before }) => before.includes(titleOf(name)));
  const unnumbered = ({ name, file }: TestResult) => `${file}\0${name.replace(/\d+/g, '#')}`;
  return [...lost.filter((test) => !isNumbered(test)), ...beyond(lost.filter(isNumbered), gained, unnumbered)];
}
