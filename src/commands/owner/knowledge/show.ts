import { resolve } from '../../../domain/kind.ts';
import { LESSON, LESSONS, lessonView } from '../../../domain/owner/lessons/model.ts';
import { roundsIn } from '../../../domain/proof/views.ts';
import type { Unit } from '../../../domain/work/model.ts';
import { count } from '../../../kernel/text.ts';
import { counts } from '../../../ledger/event.ts';
import type { Reader } from '../../../ledger/reader.ts';
import { defineCommand } from '../../command.ts';
import { idOf } from '../../records/change.ts';
import { factLines } from '../../records/page.ts';
import { lessonLine } from './view.ts';

const MOST_UNITS = 200;

/** How the gate ruled on the attempts that were given the lesson. */
function effectOf(id: string, state: Reader) {
  const effect = { attempts: 0, passed: 0, refused: 0 };
  for (const unit of state.list<Unit>(LESSONS.given(id), { limit: MOST_UNITS, reverse: true })) {
    let given = false;
    for (const entry of state.history(unit.id).filter(counts)) {
      const { type, data } = entry.event;
      if (type === 'attempt.started') {
        given = Array.isArray(data.lessons) && data.lessons.includes(id);
        if (given) effect.attempts++;
      }
      const [round] = roundsIn([entry]);
      if (!given || round?.kind !== 'gate') continue;
      effect[round.findings.length > 0 ? 'refused' : 'passed']++;
      given = false;
    }
  }
  return effect;
}

export default defineCommand({
  input: { id: idOf(LESSON) },
  positionals: ['id'],
  async run({ id }, context) {
    const state = await context.read();
    const lesson = resolve(state, LESSON, id);
    return { ...lessonView(lesson), effect: effectOf(lesson.id, state) };
  },
  show: ({ effect, ...lesson }) =>
    [
      lessonLine(lesson),
      ...factLines({
        'In full': lesson.summary.length > 300 && lesson.summary,
        'For the owner': lesson.plain,
        Cites: lesson.cites.join(', '),
        Written: `by ${lesson.writer} at ${lesson.at}; now version ${lesson.version}`,
        Retired: lesson.retiredWhy,
        'Given to': `${count(effect.attempts, 'attempt')}; the gate passed ${effect.passed} and refused ${effect.refused}`,
      }),
    ].join('\n'),
});
