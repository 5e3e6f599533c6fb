import type { Kind, Stamp } from '../../kind.ts';
import { MILESTONE_OF_UNIT } from '../../work/model.ts';

interface Goal {
  id: string;
  outcome: string;
  order: string;
  retired?: Stamp & { why: string };
}

export interface Objective extends Goal {
  why?: string;
}

export interface ExitCriterion {
  /** Stable, unlike its label c1..cN. */
  id: string;
  text: string;
  cover?: Stamp & { why: string };
}

export interface Milestone extends Goal {
  objective?: string;
  criteria: ExitCriterion[];
}

export const OBJECTIVE: Kind<Objective> = { prefix: 'o', noun: 'objective', listedBy: 'muster objective list' };
export const MILESTONE: Kind<Milestone> = MILESTONE_OF_UNIT;

export const OBJECTIVES = { all: 'objectives', kept: 'objectives:kept' };
export const MILESTONES = {
  all: 'milestones',
  kept: 'milestones:kept',
  of: (objective: string) => `milestones/${objective}`,
};

/** Retired units count as neither. */
export interface UnitCounts {
  open: number;
  done: number;
}

/** Nobody declares a milestone reached: it follows from the record, and new work under one opens it again. */
export function milestoneStatus({ retired, criteria }: Milestone, units: UnitCounts) {
  if (retired) return 'retired';
  const nothingLeft = units.open === 0 && criteria.every(({ cover }) => cover);
  return nothingLeft && units.done + criteria.length > 0 ? 'reached' : 'open';
}
