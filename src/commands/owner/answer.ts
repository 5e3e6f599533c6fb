import { questionId } from '../../domain/owner/questions/events.ts';
import type { Question } from '../../domain/owner/questions/model.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { answerDrafts, questionIn } from '../../steering/inbox/answers.ts';
import { nothingAsked, requireShown, subjectNamed, waitingUnder } from '../../steering/inbox/find.ts';
import { itemOf } from '../../steering/inbox/items.ts';
import { defineCommand } from '../command.ts';
import { flag, text } from '../inputs.ts';
import { shownCode } from './decide.ts';

export default defineCommand({
  input: {
    id: text('A question, or a unit that is blocked on a decision.'),
    answer: text('In your own words.'),
    rule: flag('Make it a standing rule too: a confirmed decision, which every planner and worker is given.'),
    shown: shownCode,
  },
  positionals: ['id', 'answer'],
  help: 'An answer is words for agents to read, and approves nothing. Answering again replaces the answer, and any rule made of it.',
  async run({ id: typed, answer, rule, shown }, context) {
    let id = typed;
    const { events, state: after } = await context.write((state) => {
      const subject = subjectNamed(typed, state);
      const question = questionIn(subject, state);
      const waiting = waitingUnder(typed, state);
      const [other] = waiting.map(({ row }) => itemOf(row, state));
      if (!question && other)
        throw new Refusal('not-a-question', `${other.id} takes a yes or a no, not an answer.`, [
          other.command,
          other.reject,
        ]);
      const open = waiting.find(({ kind }) => kind === 'question');
      if (!question || (shown && !open)) throw nothingAsked(typed);
      if (open) requireShown(itemOf(open.row, state), shown);
      id = questionId(question);
      return answerDrafts(question, answer, state, rule);
    });
    const unblocked = events.filter(({ type }) => type === 'work.unblocked').map(({ subject }) => subject);
    return { id, answer, unblocked, rule: after.get<Question>(id)?.rule };
  },
  show: ({ id, unblocked, rule }) =>
    [
      `${id}  Answered.`,
      rule && `It is now the standing rule ${rule}.`,
      unblocked.length > 0 && `Next: muster run ${unblocked.join(' ')}`,
    ]
      .filter(Boolean)
      .join('\n'),
});
