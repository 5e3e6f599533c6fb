import { oneLine } from '../../kernel/text.ts';
import type { View } from '../../ledger/rules.ts';
import { describeWriter } from '../kind.ts';
import { describeCriterion, describeProgress, labelOf, stateOf } from './coverage.ts';
import { waitsFor } from './dependencies.ts';
import { type Criterion, statusOf, type Unit } from './model.ts';
import { describePlace } from './place.ts';

/** A unit as every list gives it. */
export function summaryOf(unit: Unit, view: View) {
  const status = statusOf(unit);
  return {
    id: unit.id,
    status,
    outcome: unit.outcome,
    progress: describeProgress(unit),
    priority: unit.priority,
    waitsFor: status === 'next' ? waitsFor(unit, view).map(({ id }) => id) : [],
    holder: unit.claim && describeWriter(unit.claim),
    place: unit.claim?.place,
    blockedOn: unit.block?.on,
    /** Done, but with no command behind it. */
    unproven: unit.done ? !unit.done.commit : undefined,
    terminal: unit.done?.commit ? 'Succeeded' : unit.ending?.terminal,
    reason: unit.ending?.reason,
  };
}

export type Summary = ReturnType<typeof summaryOf>;

/** What there is to say about a unit beyond its status. */
export const remarksOn = ({ progress, waitsFor, holder, place, blockedOn, unproven, status, reason }: Summary) =>
  [
    progress,
    waitsFor.length > 0 && `after ${waitsFor.slice(0, 3).join(', ')}${waitsFor.length > 3 ? ', …' : ''}`,
    place ? describePlace(place) : holder && `with ${holder}`,
    blockedOn && `blocked on ${blockedOn}`,
    unproven && 'unproven',
    status === 'stopped' && reason,
  ]
    .filter(Boolean)
    .join('; ');

export const summaryLine = (summary: Summary) =>
  `${summary.id}  ${summary.status.padEnd(8)}  ${oneLine(summary.outcome)} (${remarksOn(summary)})`;

export const criterionView = (unit: Unit, criterion: Criterion) => ({
  ...criterion,
  id: labelOf(unit, criterion),
  stableId: criterion.id,
  state: stateOf(unit, criterion),
  line: describeCriterion(unit, criterion),
});

export type CriterionView = ReturnType<typeof criterionView>;

export const criterionLines = ({ line, commands, verify, cover }: CriterionView) => [
  line,
  ...commands.map(({ kind, command }) => `   ${kind}: ${kind === 'holdout' ? 'hidden' : command}`),
  ...(verify ? [`   how to verify: ${verify}`] : []),
  ...(cover
    ? [
        `   ${cover.how} by ${describeWriter(cover)}: ${cover.why}${cover.evidence ? ` (${cover.evidence.slice(0, 7)})` : ''}`,
      ]
    : []),
];
