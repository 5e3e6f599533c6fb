import { readFileSync } from 'node:fs';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { commandsOn } from '../../../test/support/command-bench.ts';
import { cloneOf, ledgerBench } from '../../../test/support/ledger-bench.ts';
import { runCommandLine } from '../../surfaces/cli/run.ts';

const MINE = `- It's "mine": $(echo)\nwith a second line`;
const wordsOf = (command: string) => parse(command).slice(1) as string[];

test.each([
  { set: ['outcome', 'set'], show: ['outcome'], field: 'statement' },
  { set: ['doc', 'set', 'notes'], show: ['doc', 'show', 'notes'], field: 'text' },
])('a stale $set is refused, and the refusal holds the text', async ({ set, show, field }) => {
  const owner = commandsOn(await ledgerBench(), 'person');
  await owner.data(...set, 'First');
  await owner.data(...set, 'Theirs', '--if-version', '1');
  const stale = [...set, '--if-version', '1', '--', MINE];
  expect(await owner.refused(...stale)).toBe('stale-edit');
  expect(await owner.data(...show)).toMatchObject({ [field]: 'Theirs', version: 2 });

  await owner.data(...wordsOf((await owner.json(...stale)).error.hints.at(-1)));
  expect(await owner.data(...show)).toMatchObject({ [field]: MINE, version: 3 });
});

test('a stale document from standard input is put in a file', async () => {
  const bench = await ledgerBench();
  const agent = commandsOn(bench);
  await agent.data('doc', 'set', 'notes', 'Theirs');
  const session = { ...bench.contextOf('agent', 'ada').session, readInput: async () => Buffer.from(MINE) };
  const { stdout } = await runCommandLine(['doc', 'set', 'notes', '-', '--if-version=0', '--json'], session, 'cli');
  expect(
    readFileSync(wordsOf(JSON.parse(stdout).error.hints.at(-1)).find((word) => word.endsWith('.md')) ?? '', 'utf8'),
  ).toBe(MINE);
});

test('of two offline edits one counts, and the text of the other can still be read', async () => {
  const here = await ledgerBench();
  const there = cloneOf(here);
  for (const [bench, text] of [
    [here, 'Written here'],
    [there, 'Written there'],
  ] as const) {
    await commandsOn(bench, 'person').data('outcome', 'set', text);
    await commandsOn(bench).data('doc', 'set', 'notes', text);
  }
  here.pull(there);
  const reader = commandsOn(here);
  const outcome = await reader.data('outcome');
  expect([outcome.statement, outcome.lostEdits[0].statement].sort()).toEqual(['Written here', 'Written there']);
  const { text, versions } = await reader.data('doc', 'show', 'notes');
  const lost = await reader.text('show', versions.find(({ lost }) => lost).event);
  expect(lost).toContain(text === 'Written here' ? 'Written there' : 'Written here');
});
