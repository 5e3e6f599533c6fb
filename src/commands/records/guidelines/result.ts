import { find } from '../../../domain/kind.ts';
import { type GuidelineKind, type GuidelineView, guidelineView } from '../../../domain/records/guidelines/model.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { View } from '../../../ledger/rules.ts';

export const guidelineLine = ({ id, status, text, why }: GuidelineView) =>
  `${id}  ${status.padEnd(10)}  ${oneLine(text, 200)}${why ? ` (why: ${oneLine(why)})` : ''}`;

export function guidelineResult(kind: GuidelineKind, id: string, view: View) {
  const result = guidelineView(find(view, kind, id), view);
  const open = result.status === 'proposed' || result.status === 'pending';
  return { ...result, next: open ? `muster ${kind.noun} confirm ${id}` : undefined };
}

export function showGuidelineResult(result: ReturnType<typeof guidelineResult>) {
  const standing =
    result.status === 'pending'
      ? `${result.supersedes} is the owner's, and stays in force until they confirm this one`
      : 'Agents are given it as proposed. The owner can confirm it';
  return [guidelineLine(result), result.next && `${standing}: ${result.next}`].filter(Boolean).join('\n');
}
