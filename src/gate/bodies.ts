import type { ChangedFile } from './change.ts';
import { titleOf } from './compare.ts';
import type { TestResult } from './reports/report.ts';
import { tokens, withoutComments } from './source.ts';

type Side = 'before' | 'after';

const read = new WeakMap<ChangedFile, Record<Side, string[]>>();

function linesOf(file: ChangedFile) {
  const on = (side: Side) => withoutComments(file.path, file[side]).match(/^.*\S.*/gm) ?? [];
  const lines = read.get(file) ?? { before: on('before'), after: on('after') };
  read.set(file, lines);
  return lines;
}

const depthOf = (line: string) => line.search(/\S/);

const testHeads = (title: string) => [
  ...["'", '"', '`'].map((quote) => quote + title + quote),
  ...['def', 'fn', 'func'].map((word) => `${word} ${title}(`),
];

/** The code of each test that bears `title`: its line and those indented below it, without the title or layout. */
export function bodiesIn(file: ChangedFile, side: Side, title: string, heads = testHeads(title)) {
  if (!title || !file[side].includes(title)) return [];
  const lines = linesOf(file)[side];
  return lines.flatMap((line, at) => {
    const head = line.includes(title) && heads.find((one) => line.includes(one));
    if (!head) return [];
    let end = at + 1;
    while (depthOf(lines[end] ?? '') > depthOf(line)) end++;
    return [line.replace(head, ''), ...lines.slice(at + 1, end)].map((one) => tokens(file.path, one)).join('\n');
  });
}

/** The code that stands under a test's title on one side of the change, and not on the other. */
export function bodiesOnlyIn(side: Side, change: ChangedFile[], { name }: TestResult) {
  const on = (one: Side) => change.flatMap((file) => bodiesIn(file, one, titleOf(name)));
  const others = on(side === 'before' ? 'after' : 'before');
  return on(side).filter((body) => !others.includes(body));
}
