import { expect, test } from 'vitest';
import { compareTests } from './compare.ts';

/** Each test is `file|name`, after `!` when it fails and `~` when it is skipped. */
function compared(base: string[], now: string[]) {
  const read = (text: string): any => {
    const [file, name] = text.replace(/^[!~]/, '').split('|');
    return { file, name, status: { '!': 'failed', '~': 'skipped' }[text[0]] ?? 'passed' };
  };
  const { lost, broke, fresh } = compareTests(base.map(read), now.map(read));
  return Object.entries({ lost, broke, fresh }).flatMap(([what, tests]) =>
    tests.map(({ file, name }) => `${what} ${file}|${name}`),
  );
}

test.each([
  ['moved', ['a|x'], ['b|x'], []],
  ['regrouped', ['a|x'], ['a|group > x'], []],
  ['parameterised', ['a|test_x'], ['a|test_x[a > b]', 'a|test_x[2]'], []],
  ['made a group', ['a|x'], ['a|x > one'], []],
  ['given other quotes, or a time', ['a|says "x" in 12ms'], ["a|says 'x' in 7ms"], []],
  ['still red', ['!a|x'], ['!b|x'], []],
  ['retitled', ['a|x'], ['a|y'], ['lost a|x']],
  ['one of two namesakes', ['a|x', 'b|x'], ['b|x'], ['lost a|x']],
  ['a case short', ['a|test_x[1]', 'a|test_x[2]'], ['a|test_x[1]'], ['lost a|test_x[2]']],
  ['skipped beside a namesake', ['a|x'], ['~a|x', 'b|x'], ['lost a|x']],
  ['red in place of its namesake', ['!a|x', 'b|x'], ['a|x', '!b|x'], ['broke b|x']],
  ['new and red', [], ['!a|x'], ['fresh a|x']],
])('a test that is %s', (_, base, now, expected) => expect(compared(base, now)).toEqual(expected));
