import type { View } from '../../../ledger/rules.ts';
import type { Kind, Stamp } from '../../kind.ts';
import { UNIT } from '../../work/model.ts';

/** Its stages never change, so a walk means the same for ever. */
export interface Runbook {
  id: string;
  name: string;
  stages: string[];
  order: string;
  retired?: Stamp & { why: string };
}

/** One unit's way through a runbook. Its id follows from the unit's. */
export interface Walk {
  id: string;
  runbook?: string;
  started?: Stamp;
  passed: (Stamp & { note?: string })[];
}

export const RUNBOOK: Kind<Runbook> = { prefix: 'rb', noun: 'runbook', listedBy: 'muster runbook list' };
export const WALK: Kind<Walk> = {
  prefix: 'walk',
  noun: 'walk',
  listedBy: RUNBOOK.listedBy,
  initial: (id) => ({ id, passed: [] }),
};

export const RUNBOOKS = { all: 'runbooks', kept: 'runbooks:kept', walks: (runbook: string) => `walks/${runbook}` };

export const walkOfUnit = (unit: string) => WALK.prefix + unit.slice(UNIT.prefix.length);
export const unitOfWalk = (walk: string) => UNIT.prefix + walk.slice(WALK.prefix.length);

/** Where a unit stands in its runbook, if it walks one. */
export function walkView(unit: string, view: View) {
  const walk = view.get<Walk>(walkOfUnit(unit));
  const runbook = walk?.runbook && view.get<Runbook>(walk.runbook);
  if (!walk || !runbook) return undefined;
  const { id, name, stages } = runbook;
  const stage = stages[walk.passed.length];
  return {
    unit,
    runbook: id,
    name,
    stage,
    passed: walk.passed.map((step, index) => ({ ...step, stage: stages[index] })),
    progress: stage ? `stage ${walk.passed.length + 1} of ${stages.length}: ${stage}` : 'all stages passed',
  };
}

export type WalkView = NonNullable<ReturnType<typeof walkView>>;
