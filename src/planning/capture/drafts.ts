import { type Brief, isFinished } from '../../domain/briefs/model.ts';
import { briefPlanned } from '../../domain/briefs/plan-events.ts';
import { changedMeanwhile } from '../../domain/briefs/text-events.ts';
import { find } from '../../domain/kind.ts';
import { unitAdded, unitRetired } from '../../domain/work/events.ts';
import { UNIT, type Unit } from '../../domain/work/model.ts';
import { randomId } from '../../kernel/ids.ts';
import type { View } from '../../ledger/rules.ts';
import { declarationOf } from '../criteria.ts';
import type { PlannerAnswer } from './answer.ts';
import type { Member } from './graph.ts';

interface Captured {
  /** The brief and its units as the planner saw them. */
  brief: Brief;
  earlier: Unit[];
  commit: string;
  answer: PlannerAnswer;
  members: Member[];
}

/** The events that put a plan in place, to be written all together. */
export function draftsOf({ brief, earlier, commit, answer, members }: Captured, now: View) {
  const ids = new Map(members.map(({ key, kept }) => [key, kept?.id ?? randomId(UNIT.prefix)]));
  const idOf = (key: string) => ids.get(key) ?? key;
  const units = [...ids.values()];
  const number = (brief.plan?.number ?? 0) + 1;
  const dropped = earlier.filter(({ id }) => !units.includes(id)).map(({ id }) => find(now, UNIT, id));
  // A run has proved it while the planner was at work.
  if (dropped.some(isFinished)) throw changedMeanwhile(brief);

  const added = members.flatMap(({ key, kept, written }) => {
    if (kept || !written) return [];
    const { integration: _, criteria, after, ...terms } = written;
    return unitAdded(idOf(key), {
      ...terms,
      brief: brief.id,
      criteria: criteria.map(declarationOf),
      after: after.map(idOf),
    });
  });
  const integrations = members.flatMap(({ key, written }) =>
    written?.integration
      ? { unit: idOf(key), ...written.integration }
      : (brief.plan?.integrations.find(({ unit }) => unit === idOf(key)) ?? []),
  );
  const { nonGoals, assumptions, skippedLayers, harness } = answer;
  const requirements = answer.requirements.map(({ quote, units }, index) => ({
    id: `r${index + 1}`,
    quote,
    units: [...new Set(units)].map(idOf),
  }));
  return [
    ...dropped.flatMap(({ id, retired }) =>
      retired ? [] : unitRetired(id, { why: `Plan ${number} of ${brief.id} does without it.` }),
    ),
    ...added,
    briefPlanned(brief.id, {
      ...{ number, basis: brief.basis, commit, units, requirements },
      ...{ nonGoals, assumptions, skippedLayers, integrations, harness },
    }),
  ];
}
