import * as v from 'valibot';
import { everyUnit } from '../../domain/verdict/every-unit.ts';
import { statusOf, UNITS } from '../../domain/work/model.ts';
import { EXIT, Refusal } from '../../kernel/refusal.ts';
import { count, indent, oneLine } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';
import { type Rechecked, recheck } from '../../verdict/recheck/recheck.ts';
import { defineCommand } from '../command.ts';
import { flag, texts, whole } from '../inputs.ts';
import { unitsNamed } from '../running/units-named.ts';

function deliveredAmong(typed: string[], state: Reader) {
  const ids = new Set<string>();
  if (typed.length === 0)
    for (const { id, done } of everyUnit(state, UNITS.withStatus('done'))) if (done?.commit) ids.add(id);
  for (const name of typed) {
    const named = unitsNamed([name], state);
    const delivered = named.filter(({ done }) => done?.commit);
    const [first] = named;
    if (delivered.length === 0)
      throw new Refusal(
        'not-delivered',
        `${name} has no delivered code to recheck${first ? `: ${first.id} is ${statusOf(first)}${first.done ? ', with no proof' : ''}` : ''}.`,
        ['muster sync', 'muster recheck'],
      );
    for (const { id } of delivered) ids.add(id);
  }
  return [...ids];
}

function showRecheck({ units }: { units: Rechecked[] }) {
  if (units.length === 0) return 'No unit has been delivered, so nothing was rechecked.';
  const having = (wanted: Rechecked['status']) => units.filter(({ status }) => status === wanted).length;
  const blocks = units
    .filter(({ agrees }) => !agrees)
    .map(({ id, status, outcome, problems }) => {
      const lines = problems.flatMap(({ message, output }) => [
        message,
        ...(output ? [indent(output.trimEnd(), '  | ')] : []),
      ]);
      return `${id}  ${status}  ${oneLine(outcome)}\n${indent(lines.join('\n'), '    ')}`;
    });
  const noted = new Map<string, string[]>();
  for (const { id, notes } of units) for (const note of notes) noted.get(note)?.push(id) ?? noted.set(note, [id]);
  return [
    ...blocks,
    ...[...noted].map(([note, [id, ...more]]) => `${id}${more.length > 0 ? ` and ${more.length} more` : ''}: ${note}`),
    `Rechecked ${count(units.length, 'unit')}: ${having('agrees')} agree, ${having('disagrees')} disagree, ${having('unavailable')} unavailable.`,
  ].join('\n');
}

export default defineCommand({
  input: {
    ids: texts('Units or briefs. With none, every delivered unit.'),
    parallel: v.optional(whole('How many units at once.', 1, 256)),
    trustConfig: flag("Obey this checkout's muster.yaml in all things: setup, tests, copy, env and sandbox."),
  },
  positionals: ['ids'],
  help: `Each command must pass on the unit's commit, and each check fail on that commit's parent with the unit's test files. It needs
no key or agent, and runs the ledger's commands in the sandbox. Exits 1 unless every unit agrees.

In a fresh clone:
  muster sync && muster recheck`,
  run: async ({ ids, ...options }, context) => recheck(context, deliveredAmong(ids, await context.read()), options),
  show: showRecheck,
  exit: ({ units }) => (units.every(({ agrees }) => agrees) ? EXIT.done : EXIT.refused),
});
