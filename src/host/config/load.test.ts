import { expect, test } from 'vitest';
import { scratchDir, writeFiles } from '../../../test/support/scratch.ts';
import { detectCommands } from './detect.ts';
import { loadConfig } from './load.ts';
import { configWith } from './schema.ts';
import { configText } from './template.ts';

function folderWith(files: Record<string, string | Buffer>) {
  const dir = scratchDir();
  writeFiles(dir, files);
  return dir;
}
const load = (text: string | Buffer) => loadConfig(folderWith({ 'muster.yaml': text }));

test('a BOM, CRLF, blank lines and empty keys read as a clean file does', () => {
  const clean = configWith({ suite: 'a\nb\n', budget: { usd: 5 }, sandbox: 'off' });
  expect(load('\ufeff\r\nsuite: |\r\n  a\r\n  b\r\n\r\ncopy:\r\nsandbox: off\r\nbudget:\r\n  usd: 5\r\n')).toEqual(
    clean,
  );
  expect(load('# old line ends\rreview: false\r')).toEqual(configWith({ review: false }));
  expect(load('# nothing\n')).toEqual(configWith());
});

test.each([
  ['suite: a\nparalel: 2\n', /muster\.yaml:2: unknown key "paralel". Did you mean "parallel"/],
  ['budget:\n  usd: 1\n  minuts: 2\n', /:3: unknown key "budget.minuts". Did you mean "minutes"/],
  ['\nreview: no\n', /:2: review must be true or false/],
  ['sandbox: false\n', /:1: sandbox/],
  ['agent: clod\n', /:1: agent must be claude/],
  ['attempts: 0\n', /:1: attempts must be >=1, not 0/],
  ['parallel: "4"\n', /:1: parallel must be a number, with no quotes/],
  ['budget: {usd: .inf}\n', /:1: budget.usd/],
  ['copy: .env\n', /:1: copy must be a list/],
  ['suite: a\nsuite: b\n', /:2: .*unique/],
  ['suite: a\n\tsetup: b\n', /muster\.yaml:\d: /],
  ['tests:\n  - *.test.js\n', /needs quotes/],
  ['- suite\n', /key: value/],
  ['suite: a\n---\nreview: false\n', /:2: /],
  ['roles: {worker: fast}\n', /:1: roles.worker names the profile "fast"/],
  [Buffer.from('\ufeffreview: true\n', 'utf16le'), /not UTF-8/],
])('%j is refused with its place and cause', (text, message) => {
  expect(() => load(text)).toThrow(message);
});

test('a misnamed file is never passed over for the defaults', () => {
  expect(() => loadConfig(folderWith({ 'muster.yml': 'suite: a\n' }))).toThrow(/not muster.yml/);
});

test.each([
  [
    { 'package.json': '\ufeff{"scripts":{"test":"jest"},"devDependencies":{"jest":"30"}}', 'package-lock.json': '' },
    'npm ci',
    'npm test',
  ],
  [{ 'package.json': '{"scripts":{"test":"node --test"}}' }, undefined, 'npm test'],
  [{ 'package.json': '{"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}' }, undefined, undefined],
  [{ 'package.json': '{}', 'Cargo.toml': '' }, undefined, 'cargo test'],
  [{ 'tests/test_a.py': 'def test_a(): pass' }, undefined, 'python3 -m pytest'],
  [{ 'tests/test_a.py': 'import unittest' }, undefined, 'python3 -m unittest discover -s tests'],
  [{ 'uv.lock': '' }, 'uv sync --frozen', 'uv run pytest'],
  [{ 'go.mod': '', test: 'a file, not a folder' }, undefined, 'go test ./...'],
])('what is detected in %j survives the written file', (files, setup, suite) => {
  const config = load(configText(detectCommands(folderWith(files))));
  expect([config.setup, config.suite]).toEqual([setup, suite]);
});
