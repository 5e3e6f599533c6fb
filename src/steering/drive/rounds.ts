import { BRIEF, isSettled, stageOf } from '../../domain/briefs/model.ts';
import { find } from '../../domain/kind.ts';
import { distanceOf, outcomeOf } from '../../domain/owner/outcome/model.ts';
import { goAheadOf } from '../../domain/owner/trust/go-ahead-model.ts';
import { UNITS, type Unit } from '../../domain/work/model.ts';
import { totalSpend } from '../../kernel/spend.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';

const unitsOf = (brief: string, state: Reader) => state.list<Unit>(UNITS.ofBrief(brief));

export const spentOn = (brief: string, state: Reader) =>
  totalSpend([find(state, BRIEF, brief), ...unitsOf(brief, state)].map(({ spend }) => spend));

/** The briefs that were proposed for this version of the outcome, oldest first, with what became of each. */
export function roundsOf(state: Reader) {
  const { pursuits = [], measure, last } = outcomeOf(state);
  return pursuits.map(({ brief: id, from }, index) => {
    const brief = find(state, BRIEF, id);
    const { refused } = goAheadOf(state, id);
    const to = pursuits[index + 1]?.from ?? last?.value;
    const troubles = unitsOf(id, state).flatMap(({ reverted, ending, done }) =>
      reverted ? 'Its delivery was reverted.' : ending && !done ? ending.message : [],
    );
    return {
      ...{ id, title: brief.title, from, to },
      status: refused ? 'refused' : stageOf(brief, state),
      open: !refused && !isSettled(brief, state),
      moved: !!measure && to !== undefined && distanceOf(to, measure) < distanceOf(from, measure),
      notes: [refused?.why, brief.dropped?.why, ...troubles]
        .flatMap((note) => (note ? oneLine(note, 300) : []))
        .slice(0, 5),
    };
  });
}

export type Round = ReturnType<typeof roundsOf>[number];

/** How many of the latest rounds, in a row, left the measure no closer. */
export const fruitless = (rounds: Round[]) => rounds.length - 1 - rounds.findLastIndex(({ moved }) => moved);
