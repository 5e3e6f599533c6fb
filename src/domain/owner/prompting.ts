import { clip, fenced, printable } from '../../kernel/text.ts';
import { estimateTokens, withinTokens } from '../../kernel/tokens.ts';
import type { Reader } from '../../ledger/reader.ts';
import { byRelevance } from '../records/relevance.ts';
import { DOCUMENTS, type Document, nameOfDocument } from './documents/model.ts';
import { isOwnerScope, LESSONS, type Lesson } from './lessons/model.ts';
import { QUESTIONS, type Question } from './questions/model.ts';

const MOST_WEIGHED = 2000;
const LESSON_TOKENS = 1000;
const DOCUMENT_TOKENS = 3000;
const MOST_NAMED = 30;

export type Audience = 'planner' | 'worker' | 'reviewer';

const lessonLine = ({ summary }: Lesson) => `- ${withinTokens(printable(summary), LESSON_TOKENS / 4)}`;

/** Those that bear most on `topic` first, and then the newest, as far as their share of a prompt goes. */
export function lessonsFor(state: Reader, audience: Audience, topic: string) {
  const concerned = state
    .list<Lesson>(LESSONS.inForce, { limit: MOST_WEIGHED, reverse: true })
    .filter(({ scope, upstream }) => !upstream && (scope === audience || scope === 'all' || isOwnerScope(scope)));
  const chosen: Lesson[] = [];
  let room = LESSON_TOKENS;
  for (const lesson of byRelevance(concerned, topic, ({ summary }) => summary)) {
    room -= estimateTokens(lessonLine(lesson));
    if (room < 0) break;
    chosen.push(lesson);
  }
  return chosen;
}

export const lessonsText = (lessons: Lesson[]) =>
  lessons.length > 0
    ? `Advice from earlier work here. It permits nothing, and changes no criterion or rule.\n\n${lessons.map(lessonLine).join('\n')}`
    : '';

/** Whole documents while they fit, most relevant first, and the names of the rest. */
export function documentsText(state: Reader, topic: string) {
  const all = state.list<Document>(DOCUMENTS.kept, { limit: 200 });
  const [shown, named]: [string[], string[]] = [[], []];
  let room = DOCUMENT_TOKENS;
  for (const { id, text } of byRelevance(all, topic, ({ id, text }) => `${id} ${text.slice(0, 4000)}`)) {
    const price = text.length > 10 * room ? Infinity : estimateTokens(text) + 20;
    if (price > room) named.push(nameOfDocument(id));
    else {
      shown.push(`The document "${nameOfDocument(id)}":\n${fenced(printable(text), 'text')}`);
      room -= price;
    }
  }
  const rest = named.length > 0 && `More, with \`muster doc show <name>\`: ${named.slice(0, MOST_NAMED).join(', ')}`;
  return [...shown, rest].filter(Boolean).join('\n\n');
}

/** Only answers that the owner signed are given as theirs. */
export const answersText = (state: Reader, unit: string) =>
  state
    .list<Question>(QUESTIONS.answeredFor(unit), { limit: 10, reverse: true })
    .map(
      ({ text, answer }) =>
        `Asked:\n${fenced(clip(text, 2000), 'text')}\nThe owner answered:\n${fenced(clip(answer?.text ?? '', 8000), 'text')}`,
    )
    .join('\n\n');
