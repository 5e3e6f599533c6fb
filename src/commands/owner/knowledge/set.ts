import * as v from 'valibot';
import { lessonChanged, sendLesson, setWordsAside } from '../../../domain/owner/lessons/events.ts';
import { LESSON, LESSON_KINDS, SCOPES } from '../../../domain/owner/lessons/model.ts';
import { defineCommand } from '../../command.ts';
import { choice, described, optionalText } from '../../inputs.ts';
import { changeRecord, idOf } from '../../records/change.ts';
import { ifVersion, keepingText } from '../versions.ts';
import { citationsOf, citeInput, lessonResult, plainOf, sendInputs, showLessonResult } from './view.ts';

export default defineCommand({
  input: {
    id: idOf(LESSON),
    summary: optionalText('Its new words.'),
    kind: v.optional(choice('Whether it went well or badly.', LESSON_KINDS)),
    scope: v.optional(choice('Whose prompts it enters.', SCOPES)),
    cite: citeInput,
    ...sendInputs,
    upstream: v.optional(described('It is about Muster itself.', v.boolean())),
    ifVersion,
  },
  positionals: ['id', 'summary'],
  help: 'What is not given stays as it is. Only the owner can change a lesson that was sent to them.',
  async run(input, context) {
    const plain = plainOf(input);
    const { id, state } = await changeRecord(context, LESSON, input.id, (lesson, before) => {
      const { summary = lesson.summary, kind = lesson.kind, scope = lesson.scope, upstream = lesson.upstream } = input;
      const cites = [...new Set([...lesson.cites, ...citationsOf(input.cite, before)])];
      const content = { summary, kind, scope, upstream, cites };
      if (plain) return sendLesson(lesson.id, content, plain, before);
      return [
        ...setWordsAside(lesson.id, lesson.sent ? [summary] : [], before),
        lessonChanged(lesson.id, { ...content, version: (input.ifVersion ?? lesson.version) + 1 }),
      ];
    }).catch(keepingText(async () => context.commandLine({ ifVersion: undefined })));
    return lessonResult(id, state);
  },
  show: showLessonResult,
});
