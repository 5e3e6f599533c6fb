import { questionAnswered, questionAsked, questionId, questionLinked } from '../../domain/owner/questions/events.ts';
import { QUESTION, QUESTIONS, type Question } from '../../domain/owner/questions/model.ts';
import { openDecisions } from '../../domain/owner/unit-asks.ts';
import { addGuideline } from '../../domain/records/guidelines/drafts.ts';
import { DECISION, type Guideline, isInForce } from '../../domain/records/guidelines/model.ts';
import { unitUnblocked } from '../../domain/work/events.ts';
import type { Unit } from '../../domain/work/model.ts';
import { randomId } from '../../kernel/ids.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Draft } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';

/** The question that a record puts: its own, or the decision that a unit is blocked on. */
export function questionIn(id: string, state: Reader) {
  const record = state.get<Unit & { text?: string }>(id);
  if (id.startsWith(`${QUESTION.prefix}-`)) return record?.text;
  return record?.criteria && openDecisions(record)[0]?.text;
}

/** A rule that was made of an earlier answer is replaced, so that agents are never given both. */
function ruleDrafts(question: string, answer: string, state: Reader, asRule: boolean) {
  const id = questionId(question);
  const earlier = state.get<Guideline>(state.get<Question>(id)?.rule ?? '');
  const supersedes = earlier && isInForce(earlier, state) ? earlier : undefined;
  if (!asRule && !supersedes) return [];
  const text = `${oneLine(question, 300)} ${answer}`;
  return addGuideline(DECISION, {
    id: randomId(DECISION.prefix),
    text,
    why: `The owner's answer to ${id}.`,
    supersedes,
    confirmed: true,
  });
}

/** Answers a question, and with it every unit that is blocked on the same words. */
export function answerDrafts(question: string, text: string, state: Reader, asRule = false): Draft[] {
  const id = questionId(question);
  const rule = ruleDrafts(question, text, state, asRule);
  const freed = state
    .list<Unit>(QUESTIONS.blocking(id))
    .flatMap((unit) => [
      questionLinked(id, { unit: unit.id }),
      ...openDecisions(unit).flatMap(({ text, criterion }) =>
        questionId(text) === id ? unitUnblocked(unit.id, { criterion }) : [],
      ),
    ]);
  // The answer is not last, so undoing the last event blocks a unit again.
  return [
    ...(state.get(id) ? [] : [questionAsked(id, { text: question })]),
    questionAnswered(id, { text, rule: rule[0]?.subject }),
    ...rule,
    ...freed,
  ];
}
