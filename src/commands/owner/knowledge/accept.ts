import { digestOfLesson, lessonAccepted, lessonKept } from '../../../domain/owner/lessons/events.ts';
import { LESSON } from '../../../domain/owner/lessons/model.ts';
import { defineCommand } from '../../command.ts';
import { changeRecord, idOf } from '../../records/change.ts';
import { lessonResult, showLessonResult } from './view.ts';

export default defineCommand({
  input: { id: idOf(LESSON) },
  positionals: ['id'],
  help: 'Only the owner can accept a lesson that was sent to them. An accepted lesson authorises nothing.',
  async run(input, context) {
    const { id, state } = await changeRecord(context, LESSON, input.id, (lesson) => [
      lesson.sent ? lessonKept(lesson.id, { shown: digestOfLesson(lesson) }) : lessonAccepted(lesson.id, {}),
    ]);
    return lessonResult(id, state);
  },
  show: showLessonResult,
});
