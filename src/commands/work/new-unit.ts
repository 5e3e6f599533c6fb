import * as v from 'valibot';
import { resolveId } from '../../domain/kind.ts';
import { unitAdded } from '../../domain/work/events.ts';
import { DEFAULT_PRIORITY, MILESTONE_OF_UNIT, UNIT } from '../../domain/work/model.ts';
import { randomId } from '../../kernel/ids.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { Context } from '../../project/context.ts';
import type { InputOf } from '../command.ts';
import { optionalText, text, texts, whole } from '../inputs.ts';
import { applyToAll, criterionFlags, newCriterion } from './criteria-flags.ts';
import { unitResult } from './unit-result.ts';

export const linkFlags = {
  after: texts('A unit that must be done first.'),
  for: optionalText('The milestone that it serves.'),
  priority: v.optional(whole(`Lower goes first; units start at ${DEFAULT_PRIORITY}.`, 0, 999)),
};

export const resolveLinks = (input: InputOf<typeof linkFlags>, state: Reader) => ({
  after: input.after.map((id) => resolveId(state, UNIT, id)),
  milestone: input.for && resolveId(state, MILESTONE_OF_UNIT, input.for),
  priority: input.priority,
});

export const newUnitInput = {
  outcome: text('What will be true once it is done.'),
  criteria: texts('One thing that must hold. They are numbered c1, c2, … in this order.'),
  ...criterionFlags,
  ...linkFlags,
  touches: texts('A glob of files that it will edit. Units that overlap do not run together.'),
  mayChange: texts('A glob of existing tests or test config that it is allowed to change.'),
  notes: optionalText('What a worker should know besides.'),
};

export async function addUnit(input: InputOf<typeof newUnitInput>, context: Context, proposal?: { why?: string }) {
  const { outcome, notes, touches, mayChange } = input;
  const id = randomId(UNIT.prefix);
  const criteria = applyToAll(input.criteria.map(newCriterion), input, context);
  const { state } = await context.write((before) => [
    unitAdded(id, { outcome, notes, criteria, touches, mayChange, proposal, ...resolveLinks(input, before) }),
  ]);
  return unitResult(id, state);
}
