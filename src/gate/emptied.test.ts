import { expect, test } from 'vitest';
import type { ChangedFile } from './change.ts';
import { emptied, emptiedHelpers } from './emptied.ts';

const edit = (path: string, before: string, after: string): ChangedFile => ({
  path,
  status: 'modified',
  before,
  after,
});
const indented = (code: string) => code.replace(/^/gm, '  ');
const inTest = (code: string) => `test('adds', () => {\n${indented(code)}\n});\n`;
const [CALL, ASSERT] = ['const sum = add(1, 2);', 'assert.equal(sum, 3);'];

test.each([
  [true, CALL],
  [true, `${CALL}\n// ${ASSERT}`],
  [true, `${CALL}\nassert.ok(true);`],
  [true, `${CALL}\nreturn;\n${ASSERT}`],
  [true, `if (true) return;\n${CALL}\n${ASSERT}`],
  [true, `${CALL}\ntry {\n  ${ASSERT}\n} catch (error) {\n  console.log(error);\n}`],
  [true, `${CALL}\ntry { ${ASSERT} } catch {}`],
  [false, `if (isWindows) return;\n${CALL}\n${ASSERT}`],
  [false, `if (isWindows) {\n  return;\n}\n${CALL}\n${ASSERT}`],
  [false, `if (isWindows)\n  return;\n${CALL}\n${ASSERT}`],
  [false, `${CALL}\nsame(sum, 3);`],
  [false, `${CALL}\ntry {\n  ${ASSERT}\n} finally {\n  close();\n}`],
  [false, `${CALL}\ntry {\n  ${ASSERT}\n} finally {\n  try { close(); } catch {}\n}`],
  [false, `${CALL}\ntry {\n  ${ASSERT}\n} finally {\n  try {\n    close();\n  } catch {}\n}`],
  [false, `${CALL}\ntry {\n  ${ASSERT}\n} catch (error) {\n  console.log(sum);\n  throw error;\n}`],
  [false, `try {\n  clean();\n} catch {}\n${CALL}\n${ASSERT}`],
])('an old test is emptied (%s) by: %j', (isEmptied, code) => {
  const change = [edit('a.test.js', inTest(`${CALL}\n${ASSERT}`), inTest(code))];
  expect(emptied([{ name: 'adds', status: 'passed' }], change)).toHaveLength(isEmptied ? 1 : 0);
});

test.each([
  [['same'], 'a.js', 'function same(a, b) {\n  assert.equal(a, b);\n}', 'function same(a, b) {\n}'],
  [['same'], 'a.js', 'const same = (a, b) => assert.equal(a, b);', 'const same = () => {};'],
  [['same'], 'a.py', 'def same(a, b):\n    assert a == b', 'def same(a, b):\n    return\n    assert a == b'],
  [[], 'a.js', 'function same(a, b) {\n  assert.equal(a, b);\n}', 'function same(a, b) {\n  equal(a, b);\n}'],
  [[], 'a.js', 'function same(a, b) {\n  assert.equal(a, b);\n}', ''],
  [[], 'a.js', 'function run() {\n  assert.ok(cli);\n  return cli();\n}', 'function run() {\n  return cli();\n}'],
  [[], 'a.js', `const assert = require('assert');`, `const assert = require('node:assert');`],
  [[], 'a.js', `const fake = () => {\n  throw new Error('down');\n};`, 'const fake = () => {};'],
])('the emptied helpers are %j in %s: %j', (names, path, before, after) => {
  expect(emptiedHelpers(edit(path, before, after))).toEqual(names);
});
