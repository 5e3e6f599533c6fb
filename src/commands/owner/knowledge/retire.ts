import { lessonRetired } from '../../../domain/owner/lessons/events.ts';
import { LESSON } from '../../../domain/owner/lessons/model.ts';
import { defineCommand } from '../../command.ts';
import { optionalText } from '../../inputs.ts';
import { changeRecord, idOf } from '../../records/change.ts';
import { lessonResult, showLessonResult } from './view.ts';

export default defineCommand({
  input: { id: idOf(LESSON), why: optionalText('Why it no longer holds.') },
  positionals: ['id'],
  async run({ id: typed, why = 'No reason was given.' }, context) {
    const { id, state } = await changeRecord(context, LESSON, typed, ({ id }) => [lessonRetired(id, { why })]);
    return lessonResult(id, state);
  },
  show: showLessonResult,
});
