import * as v from 'valibot';
import { Refusal } from '../../../kernel/refusal.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { Tag, View } from '../../../ledger/rules.ts';
import { defineChange, defineCreation, type Topic } from '../../define.ts';
import { line, listOf, name, prose } from '../../fields.ts';
import { find, orderOf, stampOf } from '../../kind.ts';
import { UNIT, WAITING } from '../../work/model.ts';
import { digestOfWords } from '../words.ts';
import { QUESTION, QUESTIONS, type Question } from './model.ts';

export const questionId = (text: string) => `${QUESTION.prefix}-${digestOfWords(text)}`;

export const questionAsked = defineCreation({
  type: 'question.asked',
  on: QUESTION,
  data: v.object({
    text: prose,
    why: v.optional(prose),
    options: v.optional(listOf(line)),
    recommended: v.optional(line),
  }),
  check({ text }, { event }) {
    if (event.subject !== questionId(text)) throw new Refusal('invalid', "A question's id must come from its words.");
  },
  create: ({ text, why, options = [], recommended }, event): Question => ({
    ...{ id: event.subject, text, why, options, recommended, units: [] },
    asked: stampOf(event),
    order: orderOf(event),
  }),
  says: ({ text }) => `asked: ${oneLine(text)}`,
});

export const questionLinked = defineChange({
  type: 'question.linked',
  on: QUESTION,
  data: v.object({ unit: name }),
  undoNeedsOwner: ({ answer }) => !!answer,
  check: (_, { unit }, { view }) => void find(view, UNIT, unit),
  evolve: (question, { unit }) => ({ ...question, units: [...new Set([...question.units, unit])] }),
  says: ({ unit }) => `noted that its answer is for ${unit}`,
});

/** An answer is words for agents to read. No rule takes it for a yes to anything. */
export const questionAnswered = defineChange({
  type: 'question.answered',
  on: QUESTION,
  data: v.object({ text: prose, rule: v.optional(name) }),
  authority: 'owner',
  evolve: (question, { text, rule }, event) => ({ ...question, rule, answer: { ...stampOf(event), text } }),
  says: ({ text }) => `answered: ${oneLine(text)}`,
});

/** The question in these words, if the owner has answered it. */
export function answered(text: string, view: View) {
  const question = view.get<Question>(questionId(text));
  return question?.answer && question;
}

export function requireUnanswered(text: string | undefined, view: View) {
  const known = text && answered(text, view);
  if (known)
    throw new Refusal('already-answered', `The owner has answered that already: ${known.answer?.text}`, [
      `muster show ${known.id}`,
    ]);
}

export const questionTopic: Topic<Question> = {
  kind: QUESTION,
  events: [questionAsked, questionLinked, questionAnswered],
  tags: ({ answer, units, order }) =>
    answer
      ? [QUESTIONS.answered, ...units.map(QUESTIONS.answeredFor)].map((tag): Tag => [tag, order])
      : [[WAITING, `${units.length > 0 ? '000' : '998'}${order} question`]],
  text: ({ text, why, answer }) => ({
    title: text,
    body: [why, answer && `The owner answered: ${answer.text}`].filter(Boolean).join('\n'),
  }),
};
