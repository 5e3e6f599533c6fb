import { lessonAdded } from '../../domain/owner/lessons/events.ts';
import { LESSON } from '../../domain/owner/lessons/model.ts';
import { randomId } from '../../kernel/ids.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';
import { patternsIn, setbacksOf } from './setbacks.ts';

const MOST_CITED = 10;

/**
 * A draft for each recurring failure that has never had one. It holds the gate's advice and not its message, which may
 * name another unit's commands.
 */
export const draftLessons = (state: Reader) =>
  patternsIn(setbacksOf(state), state)
    .filter(({ lesson }) => !lesson)
    .map(({ code, latest, events }) =>
      lessonAdded(randomId(LESSON.prefix), {
        summary: `Work here has repeatedly been turned back as "${code}". ${oneLine(latest.advice, 500)}`,
        ...{ kind: 'miss', scope: latest.scope, cites: events.slice(0, MOST_CITED), pattern: code },
      }),
    );
