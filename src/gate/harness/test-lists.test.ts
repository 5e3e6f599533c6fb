import { expect, test } from 'vitest';
import { withoutNewTests } from './test-lists.ts';

function joinsList(script: string) {
  const [before, after] = ['node test/a.js', script].map((one) => JSON.stringify({ scripts: { test: one } }));
  const file: any = { path: 'app/package.json', status: 'modified', before, after };
  const added: any = { path: 'app/test/b.js', status: 'added' };
  return withoutNewTests(file, [file, added], (path) => path.startsWith('app/test/')).after === before;
}

test.each([
  ['node test/a.js test/b.js', true],
  ['node test/a.js && node ./test/b.js', true],
  ['node test/b.js test/a.js', false],
  ['node -r test/b.js test/a.js', false],
  ['node test/a.js || node test/b.js', false],
  ['node test/a.js; node test/b.js', false],
  ['node test/a.js && node test/b.js || true', false],
  ['node test/a.js test/other.js', false],
])('whether %s only lists a new test', (script, expected) => expect(joinsList(script)).toBe(expected));
