import type { ChangedFile } from './change.ts';
import { beyond, titleOf } from './compare.ts';
import type { TestResult } from './reports/report.ts';
import { tokens, withoutComments } from './source.ts';

const depthOf = (line: string) => line.search(/\S/);

/** The code of each test that bears `title`: its line and those indented below it, without the title. */
function bodiesIn(path: string, text: string, title: string) {
  if (!title || !text.includes(title)) return [];
  const lines = withoutComments(path, text)
    .split('\n')
    .filter((line) => line.trim());
  const heads = [
    `'${title}'`,
    `"${title}"`,
    `\`${title}\``,
    ...['def', 'fn', 'func'].map((word) => `${word} ${title}(`),
  ];
  return lines.flatMap((line, at) => {
    const head = heads.find((one) => line.includes(one));
    if (!head) return [];
    const end = lines.findIndex((other, below) => below > at && depthOf(other) <= depthOf(line));
    const body = tokens(path, [line.replace(head, ''), ...lines.slice(at + 1, end < 0 ? undefined : end)].join('\n'));
    // A title on a line of its own says nothing of its test.
    return /\w\W+\w/.test(body) ? body : [];
  });
}

/** The code that stands under `title` on one side of the change, and not on the other. */
function bodiesOnlyIn(side: 'before' | 'after', change: ChangedFile[], title: string) {
  const on = (one: typeof side) => change.flatMap((file) => bodiesIn(file.path, file[one], title));
  const others = on(side === 'before' ? 'after' : 'before');
  return on(side).filter((body) => !others.includes(body));
}

/** Of `lost`, the tests whose code does not now pass, word for word, under another title. */
export function unlessRetitled(lost: TestResult[], gained: TestResult[], change: ChangedFile[]) {
  if (lost.length === 0) return lost;
  const heirs = gained.map(({ name }) => bodiesOnlyIn('after', change, titleOf(name))).filter(({ length }) => length);
  return lost.filter(({ name }) => {
    const bodies = bodiesOnlyIn('before', change, titleOf(name));
    const heir = heirs.findIndex((theirs) => theirs.some((body) => bodies.includes(body)));
    if (heir >= 0) heirs.splice(heir, 1);
    return heir < 0;
  });
}

/** Whether every line of code is still there, in its order. */
function onlyGrew({ path, before, after }: ChangedFile) {
  const linesOf = (text: string) =>
    withoutComments(path, text)
      .split('\n')
      .map((line) => line.trim().replace(/,$/, ''));
  const now = linesOf(after);
  let at = 0;
  return linesOf(before).every((line) => {
    if (line) at = now.indexOf(line, at) + 1;
    return !line || at > 0;
  });
}

/** Of `lost`, the tests that a new row in their table has not merely given another number. */
export function unlessRenumbered(lost: TestResult[], gained: TestResult[], change: ChangedFile[]) {
  if (lost.length === 0) return lost;
  const grown = change.filter((file) => file.status === 'modified' && onlyGrew(file));
  const isNumbered = ({ name, file }: TestResult) =>
    grown.some(({ path }) => !file || path === file) && !change.some(({ before }) => before.includes(titleOf(name)));
  const unnumbered = ({ name, file }: TestResult) => `${file}\0${name.replace(/\d+/g, '#')}`;
  return [...lost.filter((test) => !isNumbered(test)), ...beyond(lost.filter(isNumbered), gained, unnumbered)];
}
