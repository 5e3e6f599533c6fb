import { LESSONS, type Lesson, lessonView } from '../../domain/owner/lessons/model.ts';
import { describeOutcomeProgress, outcomeOf } from '../../domain/owner/outcome/model.ts';
import { WAITING } from '../../domain/work/model.ts';
import { count, indent, oneLine } from '../../kernel/text.ts';
import { patternsIn, setbacksOf } from '../../steering/learning/setbacks.ts';
import { defineCommand } from '../command.ts';
import { lessonLine } from './knowledge/view.ts';

const MOST_SHOWN = 10;

const block = (title: string, lines: string[], next?: string) =>
  lines.length > 0 && `${title}\n${indent([...lines, next].filter(Boolean).join('\n'))}`;

export default defineCommand({
  input: {},
  help: 'For whoever supervises: the outcome, the lessons that wait for a ruling, and the failures that a new one can cite.',
  async run(_, context) {
    const state = await context.read();
    const outcome = outcomeOf(state);
    const setbacks = setbacksOf(state);
    const suggested = LESSONS.withStatus('suggested');
    return {
      outcome: outcome.statement && { statement: outcome.statement, progress: describeOutcomeProgress(outcome) },
      waiting: state.count(WAITING),
      inForce: state.count(LESSONS.inForce),
      suggested: {
        items: state.list<Lesson>(suggested, { limit: MOST_SHOWN }).map(lessonView),
        total: state.count(suggested),
      },
      recurring: patternsIn(setbacks, state).map(({ code, events, lesson }) => ({
        code,
        times: events.length,
        lesson,
      })),
      failures: setbacks
        .slice(0, MOST_SHOWN)
        .map(({ event, unit, code, message }) => ({ event, unit, code, message: oneLine(message, 200) })),
    };
  },
  show: ({ outcome, waiting, inForce, suggested, recurring, failures }) =>
    [
      outcome ? `Outcome: ${oneLine(outcome.statement, 300)}\n  ${outcome.progress}` : 'No outcome is set.',
      `${count(inForce, 'lesson')} in force; ${count(waiting, 'item')} in the owner's inbox.`,
      block(
        `Lessons to rule on (${suggested.total}):`,
        suggested.items.map(lessonLine),
        suggested.total > MOST_SHOWN
          ? 'The rest: muster knowledge list --status suggested'
          : 'Next: muster knowledge accept <id>, or muster knowledge retire <id> --why "<reason>"',
      ),
      block(
        'Failures that recur:',
        recurring.map(
          ({ code, times, lesson }) => `${code}, ${times} times: ${lesson ?? 'no lesson; muster retro drafts one'}`,
        ),
      ),
      block(
        'Latest failures:',
        failures.map(({ event, unit, code, message }) => `${event}  ${unit}  ${code}: ${message}`),
        'To draw a lesson: muster knowledge add "<what to do next time>" --cite <event>',
      ),
    ]
      .filter(Boolean)
      .join('\n'),
});
