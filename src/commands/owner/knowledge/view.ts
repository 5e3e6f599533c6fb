import { find, resolve, resolveId } from '../../../domain/kind.ts';
import { LESSON, type LessonView, lessonView } from '../../../domain/owner/lessons/model.ts';
import { roundsIn } from '../../../domain/proof/views.ts';
import { UNIT } from '../../../domain/work/model.ts';
import { usageError } from '../../../kernel/refusal.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { Reader } from '../../../ledger/reader.ts';
import { flag, optionalText, texts } from '../../inputs.ts';

const EVENT = { prefix: 'e', noun: 'event', listedBy: 'muster log' };

export const citeInput = texts(
  'What shows it: an event (e-…), its nth receipt (e-…#n), or a unit, for the last verdict on it.',
);

export const sendInputs = {
  forOwner: flag('Send it to the owner. From then on an agent can only retire it.'),
  plain: optionalText('For the owner: the same in everyday words, with no ids, flags, file names or commands.'),
};

export function plainOf({ forOwner, plain }: { forOwner: boolean; plain?: string | undefined }) {
  if (forOwner === !plain)
    throw usageError('--for-owner and --plain "<words>" go together.', ['muster knowledge add --help']);
  return plain;
}

export const citationsOf = (typed: string[], state: Reader) =>
  typed.map((cite) => {
    if (cite.toLowerCase().startsWith(`${UNIT.prefix}-`)) {
      const unit = resolve(state, UNIT, cite);
      const rounds = roundsIn(state.history(unit.id));
      return rounds.at(-1)?.event ?? unit.claim?.event ?? unit.added.event;
    }
    const [event = '', receipt] = cite.split('#');
    return resolveId(state, EVENT, event) + (receipt === undefined ? '' : `#${receipt}`);
  });

export const lessonLine = ({ id, status, kind, scope, summary }: LessonView) =>
  `${id}  ${status.padEnd(9)}  ${kind}, ${scope}: ${oneLine(summary, 300)}`;

export const lessonResult = (id: string, state: Reader) => lessonView(find(state, LESSON, id));

export function showLessonResult(lesson: LessonView) {
  const next = {
    suggested: `It waits for the supervisor: muster knowledge accept ${lesson.id}`,
    sent: "It waits in the owner's inbox.",
  }[lesson.status as string];
  return [lessonLine(lesson), next].filter(Boolean).join('\n');
}
