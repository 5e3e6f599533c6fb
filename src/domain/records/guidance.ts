import { printable } from '../../kernel/text.ts';
import { estimateTokens, withinTokens } from '../../kernel/tokens.ts';
import type { Reader } from '../../ledger/reader.ts';
import { CONVENTION, DECISION, type Guideline, guidelineKindOf } from './guidelines/model.ts';
import { byRelevance } from './relevance.ts';

const MOST_WEIGHED = 5000;
const PREFACE = 'The owner stands behind those marked confirmed. Where a proposed one disagrees, confirmed wins.';

function lineFor({ id, text, why, confirmed }: Guideline, tokens: number) {
  const label = `${confirmed ? 'Confirmed' : 'Proposed'} ${guidelineKindOf(id)?.noun}`;
  const reason = why ? ` (Why: ${withinTokens(printable(why), tokens / 4)})` : '';
  return `- ${label}: ${withinTokens(printable(text), tokens)}${reason}`;
}

const noteOfCut = (left: number) => `${left} more: muster decision list, muster convention list`;

/** What the project has settled, as Markdown for a prompt. Empty when there is nothing. */
export function guidanceFor(state: Reader, topic: string, maxTokens = 1500) {
  const kinds = [CONVENTION, DECISION];
  const inForce = kinds
    .flatMap((kind) => state.list<Guideline>(kind.inForce, { limit: MOST_WEIGHED, reverse: true }))
    .sort((a, b) => Number(!a.confirmed) - Number(!b.confirmed));
  const total = kinds.reduce((sum, kind) => sum + state.count(kind.inForce), 0);

  const lines: string[] = [];
  let room = maxTokens - estimateTokens(`${PREFACE}\n\n\n${noteOfCut(total)}`);
  for (const guideline of byRelevance(inForce, topic, ({ text, why }) => `${text} ${why ?? ''}`)) {
    const line = lineFor(guideline, maxTokens / 4);
    room -= estimateTokens(`${line}\n`);
    if (room < 0) break;
    lines.push(line);
  }
  if (lines.length === 0) return '';
  return [PREFACE, lines.join('\n'), ...(lines.length < total ? [noteOfCut(total - lines.length)] : [])].join('\n\n');
}
