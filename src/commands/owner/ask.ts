import { find, resolve } from '../../domain/kind.ts';
import { questionAsked, questionId, questionLinked } from '../../domain/owner/questions/events.ts';
import { QUESTION, type Question } from '../../domain/owner/questions/model.ts';
import { UNIT } from '../../domain/work/model.ts';
import { defineCommand } from '../command.ts';
import { optionalText, text, texts } from '../inputs.ts';

export default defineCommand({
  input: {
    question: text('In words that the owner can answer without reading the code.'),
    why: optionalText('Why it matters.'),
    option: texts('An answer to choose from.'),
    recommend: optionalText('The answer that you recommend.'),
    for: optionalText('The unit whose workers should be given the answer.'),
  },
  positionals: ['question'],
  help: 'A question that has been answered is not asked again: you get its answer. To stop a unit until then, use: muster work block --on decision',
  async run({ question: text, why, option: options, recommend: recommended, for: typed }, context) {
    const id = questionId(text);
    const { state } = await context.write((before) => {
      const known = before.get<Question>(id);
      const unit = typed && resolve(before, UNIT, typed).id;
      return [
        ...(known ? [] : [questionAsked(id, { text, why, options, recommended })]),
        ...(unit && !known?.units.includes(unit) ? [questionLinked(id, { unit })] : []),
      ];
    });
    const answer = find(state, QUESTION, id).answer?.text;
    return { id, status: answer ? 'answered' : 'waiting', answer };
  },
  show: ({ id, answer }) =>
    answer
      ? `${id}  The owner has answered that: ${answer}`
      : `${id}  It waits in the owner's inbox. To look for the answer: muster show ${id}`,
});
