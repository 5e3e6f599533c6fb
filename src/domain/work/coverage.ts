import { Refusal } from '../../kernel/refusal.ts';
import { count, oneLine } from '../../kernel/text.ts';
import type { Coverage, Criterion, Unit } from './model.ts';

export const labelOf = (unit: Unit, criterion: Criterion) => `c${unit.criteria.indexOf(criterion) + 1}`;

/** By label, such as c2, or by stable id. */
export function criterionOf(unit: Unit, name: string) {
  const number = /^c?(\d{1,4})$/i.exec(name)?.[1];
  const criterion = unit.criteria.find(({ id }) => id === name) ?? unit.criteria[Number(number) - 1];
  if (criterion) return criterion;
  throw new Refusal(
    'no-criterion',
    `${unit.id} has ${count(unit.criteria.length, 'criterion', 'criteria')}, and no ${name}.`,
    [`muster work show ${unit.id}`],
  );
}

export const withCriterion = (unit: Unit, id: string, change: Partial<Criterion>): Unit => ({
  ...unit,
  criteria: unit.criteria.map((criterion) => (criterion.id === id ? { ...criterion, ...change } : criterion)),
});

/** The commands that the gate runs for it. A waiver lifts them. */
export const commandsOf = (criterion: Criterion) => (criterion.cover?.how === 'waived' ? [] : criterion.commands);

export const hasCommands = (unit: Unit) => unit.criteria.some((criterion) => commandsOf(criterion).length > 0);

export function coverageOf({ proof, provenOrder }: Unit, criterion: Criterion): Coverage | undefined {
  const commands = commandsOf(criterion);
  const shown = proof && provenOrder && proof.criteria.includes(criterion.id);
  if (commands.length > 0)
    return shown ? (commands.some(({ kind }) => kind === 'check') ? 'proved' : 'held') : undefined;
  if (criterion.cover && criterion.cover.how !== 'claimed') return criterion.cover.how;
  return shown && proof.reviewed.includes(criterion.id) ? 'reviewed' : criterion.cover?.how;
}

export const stateOf = (unit: Unit, criterion: Criterion) =>
  criterion.block ? 'blocked' : (coverageOf(unit, criterion) ?? 'open');

export const uncovered = (unit: Unit) =>
  unit.criteria.filter((criterion) => criterion.block || !coverageOf(unit, criterion));

/** The words for a unit's progress, wherever it is shown. */
export function describeProgress(unit: Unit) {
  const total = unit.criteria.length;
  return total === 0 ? 'no criteria' : `${total - uncovered(unit).length} of ${total} criteria covered`;
}

/** The words for one criterion, on the unit's page and in refusals alike. */
export function describeCriterion(unit: Unit, criterion: Criterion) {
  const { block, owner } = criterion;
  const state = block
    ? `blocked on ${block.on}${block.why ? `: ${oneLine(block.why)}` : ''}`
    : stateOf(unit, criterion);
  return `${labelOf(unit, criterion)} [${state}${owner ? ', for a person' : ''}] ${criterion.text}`;
}

export const coverCommand = (unit: Unit, criterion: Criterion) =>
  `muster work cover ${unit.id} --criterion ${labelOf(unit, criterion)} --why "<how it is met>"`;

/** Names `open` criteria. Its hint is for one that any caller can move on now, and is never to waive a command. */
export function uncoveredRefusal(unit: Unit, open: Criterion[]) {
  const isForGate = (criterion: Criterion) => commandsOf(criterion).length > 0;
  const effort = (criterion: Criterion) =>
    isForGate(criterion) && !criterion.block ? 4 : (criterion.owner ? 2 : 0) + (criterion.block ? 1 : 0);
  function stepFor(criterion: Criterion) {
    if (!isForGate(criterion)) return coverCommand(unit, criterion);
    return criterion.block
      ? `muster work unblock ${unit.id} --criterion ${labelOf(unit, criterion)}`
      : `muster work done ${unit.id}`;
  }
  const [easiest] = open.toSorted((a, b) => effort(a) - effort(b));
  const lines = [
    `${unit.id} is not done: ${describeProgress(unit)}.`,
    ...open.map((criterion) => `  ${describeCriterion(unit, criterion)}`),
    ...(easiest?.owner ? [`Only the owner can cover ${labelOf(unit, easiest)}.`] : []),
  ];
  return new Refusal('uncovered', lines.join('\n'), easiest ? [stepFor(easiest)] : []);
}
