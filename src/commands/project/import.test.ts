import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Bench, ledgerBench, refusalOf } from '../../../test/support/ledger-bench.ts';
import { writeFiles } from '../../../test/support/scratch.ts';
import { UNITS } from '../../domain/work/model.ts';
import command from './import.ts';

const unit = (key: string, more = {}) => JSON.stringify({ key, outcome: `Unit ${key}`, ...more });

function importInto(bench: Bench, content?: string | Buffer) {
  if (content !== undefined) writeFiles(bench.root, { 'units.jsonl': content });
  return command.run({ file: 'units.jsonl' }, bench.contextOf('agent', 'agent'));
}

test('lines come in any order, with a BOM, CRLF and blank lines, and can follow an earlier import', async () => {
  const bench = await ledgerBench();
  const criteria = [{ text: 'Holds\u2028still', check: 'npm test' }, { text: 'Reads well' }];
  const first = await importInto(
    bench,
    `\ufeff${unit('b', { after: ['__proto__'], criteria })}\r\n \r\n${unit('__proto__')}`,
  );
  const [b, a] = first.items.map(({ id }) => id);
  expect(await bench.get(b)).toMatchObject({
    after: [a],
    criteria: [{ text: 'Holds\u2028still', commands: [{ kind: 'check', command: 'npm test' }] }, { commands: [] }],
  });
  expect((await refusalOf(importInto(bench))).code).toBe('already-imported');
  const [c] = (await importInto(bench, unit('c', { after: ['b'] }))).items;
  expect((await bench.get(c.id)).after).toEqual([b]);
  expect((await bench.read()).count(UNITS.all)).toBe(3);
});

test('a bad line is named, and nothing is imported', async () => {
  const bench = await ledgerBench();
  const cases: [string | Buffer, string][] = [
    ['{"key": "x",', 'not JSON'],
    ['[]', 'must be an object'],
    ['{"key": "x"}', 'outcome is missing'],
    [unit('x', { afer: [] }), 'afer is not known'],
    [unit('x', { criteria: [{ text: ' ' }] }), 'criteria.0.text: must not be empty'],
    [unit('good'), 'is on line 1 too'],
    [unit('x', { after: ['nobody'] }), '"nobody"'],
    [`${unit('x', { after: ['y'] })}\n${unit('y', { after: ['x'] })}`, 'x → y → x'],
    [unit('x', { outcome: `Use ghp_${'a1'.repeat(18)}` }), 'a GitHub token'],
    [Buffer.from(unit('é'), 'latin1'), 'not UTF-8'],
  ];
  for (const [line, cause] of cases) {
    const { message } = await refusalOf(
      importInto(bench, Buffer.concat([Buffer.from(`${unit('good')}\n\n`), Buffer.from(line)])),
    );
    expect(message).toContain('units.jsonl, line 3');
    expect(message).toContain(cause);
  }
  truncateSync(join(bench.root, 'units.jsonl'), 129 * 2 ** 20);
  expect((await refusalOf(importInto(bench))).code).toBe('too-large');
  expect((await bench.read()).count(UNITS.all)).toBe(0);
});
