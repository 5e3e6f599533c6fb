import { questionAnswered, questionAsked, questionId, questionLinked } from '../../domain/owner/questions/events.ts';
import { QUESTION } from '../../domain/owner/questions/model.ts';
import { openDecision } from '../../domain/owner/unit-asks.ts';
import { unitUnblocked } from '../../domain/work/events.ts';
import { UNITS, type Unit } from '../../domain/work/model.ts';
import type { Draft } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';

/** The question that a record puts: its own, or the decision that a unit is blocked on. */
export function questionIn(id: string, state: Reader) {
  const record = state.get<Unit & { text?: string }>(id);
  if (id.startsWith(`${QUESTION.prefix}-`)) return record?.text;
  return record?.criteria && openDecision(record)?.text;
}

/** Answers a question, and with it every unit that is blocked on the same words. */
export function answerDrafts(subject: string, question: string, text: string, state: Reader): Draft[] {
  const id = questionId(question);
  const own = subject === id ? [] : [state.get<Unit>(subject)];
  const blocked = [...own, ...state.list<Unit>(UNITS.withStatus('blocked'), { limit: 1000 })];
  const freed = [...new Set(blocked)].flatMap((unit) => {
    const decision = unit && openDecision(unit);
    if (!decision || questionId(decision.text) !== id) return [];
    return [questionLinked(id, { unit: unit.id }), unitUnblocked(unit.id, { criterion: decision.criterion?.id })];
  });
  // The answer is not last, so undoing the last event blocks a unit again.
  return [...(state.get(id) ? [] : [questionAsked(id, { text: question })]), questionAnswered(id, { text }), ...freed];
}
