import { draftLessons } from '../../steering/learning/retro.ts';
import { defineCommand } from '../command.ts';
import { lessonResult, showLessonResult } from './knowledge/view.ts';

export default defineCommand({
  input: {},
  help: 'No agent is called. Each kind of failure gets one draft, which enters no prompt until it is accepted.',
  async run(_, context) {
    const { events, state } = await context.write(draftLessons);
    return { items: events.map(({ subject }) => lessonResult(subject, state)), total: events.length };
  },
  show: ({ items }) => items.map(showLessonResult).join('\n') || 'No failure recurs that has not had its lesson.',
});
