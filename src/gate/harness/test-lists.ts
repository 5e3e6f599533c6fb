import type { ChangedFile } from '../change.ts';

const LISTS_TESTS = /(?:^|\/)(?:package\.json|GNUmakefile|[Mm]akefile|\.?[Jj]ustfile|[^/]+\.sh)$/;
const PROGRAM = '(?:(?:node(?: --test)?|tsx|tape|(?:ba)?sh|python3?) +)?';
const BETWEEN = String.raw`(?:[ \t]+\\\n[ \t]*|[ \t]+)`;

/**
 * A script or Makefile with the change's new test files taken out again, where they only join a list: after another
 * test file, or as one more command of their own. `named` are the files that were so listed.
 */
export function withoutNewTests(file: ChangedFile, change: ChangedFile[], isTest: (path: string) => boolean) {
  const named: string[] = [];
  let { after } = file;
  if (file.status !== 'modified' || isTest(file.path) || !LISTS_TESTS.test(file.path)) return { after, named };
  const folder = file.path.replace(/[^/]+$/, '');
  for (const { path, status } of change) {
    const name = path.slice(folder.length);
    if (status !== 'added' || !isTest(path) || !path.startsWith(folder) || file.before.includes(name)) continue;
    const word = String.raw`(?:\./)?${name.replace(/\W/g, '\\$&')}`;
    const inList = new RegExp(String.raw`(?<=([\w./*-]+))${BETWEEN}${word}(?=[\s";]|$)`, 'g');
    const alone = new RegExp(
      String.raw` *&& *${PROGRAM}${word}(?= *(?:&&|"|\n|$))|\n\t@?${PROGRAM}${word}(?=\n|$)`,
      'g',
    );
    const without = after
      .replace(inList, (text, previous: string) => (isTest(folder + previous.replace(/^\.\//, '')) ? '' : text))
      .replace(alone, '');
    if (without !== after) named.push(path);
    after = without;
  }
  return { after, named };
}
