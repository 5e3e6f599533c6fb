import { questionAnswered, questionAsked, questionId, questionLinked } from '../../domain/owner/questions/events.ts';
import { QUESTION, QUESTIONS } from '../../domain/owner/questions/model.ts';
import { openDecisions } from '../../domain/owner/unit-asks.ts';
import { unitUnblocked } from '../../domain/work/events.ts';
import type { Unit } from '../../domain/work/model.ts';
import type { Draft } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';

/** The question that a record puts: its own, or the decision that a unit is blocked on. */
export function questionIn(id: string, state: Reader) {
  const record = state.get<Unit & { text?: string }>(id);
  if (id.startsWith(`${QUESTION.prefix}-`)) return record?.text;
  return record?.criteria && openDecisions(record)[0]?.text;
}

/** Answers a question, and with it every unit that is blocked on the same words. */
export function answerDrafts(question: string, text: string, state: Reader): Draft[] {
  const id = questionId(question);
  const freed = state
    .list<Unit>(QUESTIONS.blocking(id))
    .flatMap((unit) => [
      questionLinked(id, { unit: unit.id }),
      ...openDecisions(unit).flatMap(({ text, criterion }) =>
        questionId(text) === id ? unitUnblocked(unit.id, { criterion }) : [],
      ),
    ]);
  // The answer is not last, so undoing the last event blocks a unit again.
  return [...(state.get(id) ? [] : [questionAsked(id, { text: question })]), questionAnswered(id, { text }), ...freed];
}
