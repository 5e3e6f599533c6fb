import type { Draft } from '../../../ledger/event.ts';
import type { View } from '../../../ledger/rules.ts';
import { digestOfGuideline, GUIDELINE_EVENTS } from './events.ts';
import { type Guideline, type GuidelineKind, standingOf } from './model.ts';

interface NewGuideline {
  id: string;
  text: string;
  why?: string;
  supersedes?: Guideline;
  confirmed: boolean;
}

/** One that is not the owner's own, and would replace one that is, stays pending until they confirm it. */
export function addGuideline({ noun }: GuidelineKind, { id, text, why, supersedes, confirmed }: NewGuideline): Draft[] {
  const { added, superseded } = GUIDELINE_EVENTS[noun];
  return [
    added(id, { text, why, supersedes: supersedes?.id, confirmed: confirmed || undefined }),
    ...(supersedes && (confirmed || !supersedes.confirmed)
      ? [superseded(supersedes.id, { by: id, shown: digestOfGuideline({ text, why }) })]
      : []),
  ];
}

export function confirmGuideline({ noun }: GuidelineKind, guideline: Guideline, view: View): Draft[] {
  const { confirmed, superseded } = GUIDELINE_EVENTS[noun];
  const { id, supersedes } = guideline;
  const shown = digestOfGuideline(guideline);
  if (!supersedes || standingOf(guideline, view) !== 'pending') return [confirmed(id, { shown })];
  return [superseded(supersedes, { by: id, shown }), ...(guideline.confirmed ? [] : [confirmed(id, { shown })])];
}
