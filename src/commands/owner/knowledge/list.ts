import * as v from 'valibot';
import { LESSON_STATUSES, LESSONS, type Lesson, lessonView } from '../../../domain/owner/lessons/model.ts';
import { usageError } from '../../../kernel/refusal.ts';
import { defineCommand } from '../../command.ts';
import { choice, flag } from '../../inputs.ts';
import { pageOf, paging, showPage } from '../../paging.ts';
import { lessonLine } from './view.ts';

export default defineCommand({
  input: {
    status: v.optional(choice('Only lessons with this status.', LESSON_STATUSES)),
    upstream: flag('Only lessons about Muster itself.'),
    all: flag('Retired lessons too.'),
    ...paging(),
  },
  async run(input, context) {
    const { status, upstream, all } = input;
    const tags = [status && LESSONS.withStatus(status), upstream && LESSONS.upstream, all && LESSONS.all];
    const [tag = LESSONS.open, another] = tags.flatMap((each) => each || []);
    if (another) throw usageError('Give one of --status, --upstream and --all.', ['muster knowledge list --help']);
    const state = await context.read();
    const items = state.list<Lesson>(tag, { ...input, reverse: true }).map(lessonView);
    return pageOf(items, state.count(tag), input, context);
  },
  show: (page) => showPage(page, lessonLine, 'No such lessons. To draft some from recurring failures: muster retro'),
});
