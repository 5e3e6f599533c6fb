import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Event } from '../../ledger/event.ts';
import { defineChange } from '../define.ts';
import { digest, LIMITS, line, listOf, name, objectId, prose, shellCommand } from '../fields.ts';
import { stampOf } from '../kind.ts';
import { changedSinceShown, digestOfShown } from '../owner/shown.ts';
import { criterionOf, describeCriterion, withCriterion } from './coverage.ts';
import { type Criterion, type CriterionCommand, UNIT, type Unit } from './model.ts';
import { requireOpen, underNewTerms } from './terms.ts';

const commands = listOf(
  v.variant('kind', [
    v.object({ kind: v.picklist(['check', 'guard']), command: shellCommand }),
    v.object({ kind: v.literal('holdout'), command: digest }),
  ]),
);

export const declaration = v.object({
  id: v.pipe(name, v.startsWith('k-')),
  text: line,
  commands,
  verify: v.optional(prose),
  owner: v.optional(v.literal('person')),
});
export type Declaration = v.InferOutput<typeof declaration>;

export const declare = ({ id, text, commands, verify, owner }: Declaration, event: Event): Criterion => ({
  id,
  text,
  commands,
  verify,
  owner,
  declared: stampOf(event),
});

export function checkDeclarations(criteria: Pick<Declaration, 'id' | 'text' | 'commands' | 'owner'>[]) {
  if (criteria.length > LIMITS.list) throw new Refusal('invalid', `A unit can have at most ${LIMITS.list} criteria.`);
  if (new Set(criteria.map(({ id }) => id)).size < criteria.length)
    throw new Refusal('invalid', 'Two criteria have the same id.');
  const both = criteria.find(({ owner, commands }) => owner && commands.length > 0);
  if (both)
    throw new Refusal(
      'invalid',
      `"${oneLine(both.text)}" is for a person to judge, so it cannot have a command too. Make it two criteria.`,
      ['muster work add --help'],
    );
}

/** By stable id alone: a label in the log would come to mean another criterion after an undo. */
export function declared(unit: Unit, id: string) {
  return criterionOf(unit, id.startsWith('k-') ? id : `k-${id}`);
}

const hasBegun = (unit: Unit) => !!unit.begun;

export const criterionAdded = defineChange({
  type: 'work.criterion-added',
  on: UNIT,
  data: declaration,
  undoNeedsOwner: hasBegun,
  check(unit, criterion) {
    requireOpen(unit);
    checkDeclarations([...unit.criteria, criterion]);
  },
  evolve: (unit, criterion, event) =>
    underNewTerms({ ...unit, criteria: [...unit.criteria, declare(criterion, event)] }),
  says: ({ text }) => `declared the criterion "${oneLine(text)}"`,
});

const keeps = (now: CriterionCommand[], before: CriterionCommand[]) =>
  before.every((old) => now.some(({ kind, command }) => kind === old.kind && command === old.command));

export const criterionChanged = defineChange({
  type: 'work.criterion-changed',
  on: UNIT,
  data: v.object({ criterion: name, text: line, commands, verify: v.optional(prose) }),
  authority(unit, { criterion, text, commands, verify }) {
    const before = declared(unit, criterion);
    const loosens = text !== before.text || !keeps(commands, before.commands) || verify !== before.verify;
    // An owner's word was given for the criterion as it stood.
    const signed = before.cover && before.cover.how !== 'claimed';
    return signed || (loosens && (unit.begun || before.owner)) ? 'owner' : 'anyone';
  },
  undoNeedsOwner: hasBegun,
  check(unit, change) {
    requireOpen(unit);
    checkDeclarations([{ ...declared(unit, change.criterion), text: change.text, commands: change.commands }]);
  },
  evolve: (unit, { criterion, text, commands, verify }) =>
    underNewTerms(withCriterion(unit, criterion, { text, commands, verify, cover: undefined })),
  says: ({ text }) => `changed the criterion "${oneLine(text)}"`,
});

export const pathsAllowed = defineChange({
  type: 'work.paths-allowed',
  on: UNIT,
  data: v.object({ paths: listOf(line) }),
  authority: (unit) => (unit.begun ? 'owner' : 'anyone'),
  check: requireOpen,
  evolve: (unit, { paths }) =>
    underNewTerms({
      ...unit,
      mayChange: [...new Set([...unit.mayChange, ...paths])],
      allowed: unit.begun ? [...unit.allowed, ...paths] : unit.allowed,
    }),
  says: ({ paths }) => `allowed changes to ${oneLine(paths.join(', '))}`,
});

const wordFor = ({ owner, commands }: Criterion) => (owner ? 'confirmed' : commands.length > 0 ? 'waived' : 'claimed');

const digestOfCriterion = ({ outcome }: Unit, { text, verify, owner, commands }: Criterion) =>
  digestOfShown(outcome, text, verify, owner, ...commands.flatMap(({ kind, command }) => [kind, command]));

export const criterionCovered = defineChange({
  type: 'work.covered',
  on: UNIT,
  data: v.object({ criterion: name, why: prose, evidence: v.optional(objectId), shown: v.optional(digest) }),
  authority: (unit, { criterion }) => (wordFor(declared(unit, criterion)) === 'claimed' ? 'anyone' : 'owner'),
  check(unit, data) {
    requireOpen(unit);
    if (unit.proposal) throw new Refusal('proposed', `${unit.id} is only proposed.`, [`muster work accept ${unit.id}`]);
    const criterion = declared(unit, data.criterion);
    if (data.shown && data.shown !== digestOfCriterion(unit, criterion))
      throw changedSinceShown(unit.id, `muster work show ${unit.id}`);
    if (criterion.cover)
      throw new Refusal('already-covered', `It is covered already: ${describeCriterion(unit, criterion)}`, [
        `muster undo ${criterion.cover.event}`,
      ]);
  },
  evolve(unit, { criterion: id, why, evidence }, event) {
    const criterion = unit.criteria.find((candidate) => candidate.id === id);
    if (!criterion) return unit;
    const how = wordFor(criterion);
    const covered = withCriterion(unit, id, { cover: { ...stampOf(event), how, why, evidence }, block: undefined });
    return how === 'waived' ? underNewTerms(covered) : covered;
  },
  says: ({ why }) => `covered a criterion: ${oneLine(why)}`,
});

/** Covers the criterion as it now stands, and not what a line from elsewhere may make of it. */
export const cover = (unit: Unit, criterion: Criterion, why: string, evidence?: string) =>
  criterionCovered(unit.id, { criterion: criterion.id, why, evidence, shown: digestOfCriterion(unit, criterion) });
