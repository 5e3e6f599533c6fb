import * as v from 'valibot';
import { deliveredUnits } from '../../domain/verdict/every-unit.ts';
import { statusOf } from '../../domain/work/model.ts';
import { EXIT, Refusal } from '../../kernel/refusal.ts';
import type { Reader } from '../../ledger/reader.ts';
import { allAgree, recheck } from '../../verdict/recheck/recheck.ts';
import { showRecheck } from '../../verdict/recheck/show.ts';
import { defineCommand } from '../command.ts';
import { flag, texts, whole } from '../inputs.ts';
import { unitsNamed } from '../running/units-named.ts';

function deliveredAmong(typed: string[], state: Reader) {
  if (typed.length === 0) return deliveredUnits(state);
  const ids = new Set<string>();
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
  exit: (result) => (allAgree(result) ? EXIT.done : EXIT.refused),
});
