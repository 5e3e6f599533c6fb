import * as v from 'valibot';
import { lessonAdded, sendLesson } from '../../../domain/owner/lessons/events.ts';
import { LESSON, LESSON_KINDS, SCOPES } from '../../../domain/owner/lessons/model.ts';
import { randomId } from '../../../kernel/ids.ts';
import { defineCommand } from '../../command.ts';
import { choice, flag, text } from '../../inputs.ts';
import { citationsOf, citeInput, lessonResult, plainOf, sendInputs, showLessonResult } from './view.ts';

export default defineCommand({
  input: {
    summary: text('What to do, or not to do, next time.'),
    kind: v.optional(choice('Whether it went well or badly.', LESSON_KINDS), 'miss'),
    scope: v.optional(choice("Whose prompts it enters. From goal on they are the owner's.", SCOPES), 'all'),
    cite: citeInput,
    ...sendInputs,
    upstream: flag('It is about Muster itself: for export, and for no prompt.'),
  },
  positionals: ['summary'],
  help: `A lesson on how agents work waits in "muster orient" until it is accepted. One about what the owner set or wants must be sent to them.

Example:
  muster knowledge add "Run the migrations before the tests" --scope worker --cite w-1a2b`,
  async run({ summary, kind, scope, cite, upstream, ...sending }, context) {
    const plain = plainOf(sending);
    const id = randomId(LESSON.prefix);
    const { state } = await context.write((before) => {
      const content = { summary, kind, scope, upstream, cites: citationsOf(cite, before) };
      return [
        lessonAdded(id, { ...content, toSend: !!plain }),
        ...(plain ? sendLesson(id, content, plain, before) : []),
      ];
    });
    return lessonResult(id, state);
  },
  show: showLessonResult,
});
