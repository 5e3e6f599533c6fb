import type { View } from '../../../ledger/rules.ts';
import { find, type Kind, type Stamp } from '../../kind.ts';
import { isSinceRecovery, projectOf } from '../../project/model.ts';

export const LEVELS = ['suggest', 'draft', 'execute_with_approval', 'execute'] as const;
export type Level = (typeof LEVELS)[number];
export const START: Level = 'execute_with_approval';

export const MAY: Record<Level, string> = {
  suggest: 'propose briefs',
  draft: 'propose and plan briefs',
  execute_with_approval: 'plan, run and prove work',
  execute: 'plan, run, prove and deliver work',
};

/** `definition` is a digest of its program and model, so a redefined profile is another one. */
export interface Profile {
  name: string;
  definition: string;
}

export interface Standing extends Profile {
  level: Level;
  /** When the owner last widened it. */
  widened?: string;
}

export interface Change extends Stamp {
  kind: 'widened' | 'narrowed' | 'forfeited' | 'declined';
  profile: Profile;
  order: string;
  to?: Level;
  why?: string;
  wins?: string[];
}

export interface Trust {
  id: string;
  /** The wins that a widening takes. */
  winsNeeded: number;
  standings: Standing[];
  changes: Change[];
  /** Widenings that have been earned, and wait for the owner. */
  offers: { profile: Profile; wins: string[]; order: string }[];
}

export const TRUST: Kind<Trust> = {
  prefix: 'trust',
  noun: 'trust record',
  listedBy: 'muster trust',
  initial: (id) => ({ id, winsNeeded: 3, standings: [], changes: [], offers: [] }),
};

export const trustOf = (view: View) => find(view, TRUST, TRUST.prefix);

/** Held by records whose place in the inbox depends on a level, an owner or a machine. */
export const FOLLOWS_TRUST = 'follows-trust';

export const keyOf = ({ name, definition }: Profile) => `${name}@${definition}`;
export const isSame = (a: Profile, b: Profile) => keyOf(a) === keyOf(b);
/** One could be the other, renamed or redefined. */
export const isRelated = (a: Profile, b: Profile) => a.name === b.name || a.definition === b.definition;

export const isBelow = (level: Level, other: Level) => LEVELS.indexOf(level) < LEVELS.indexOf(other);
export const lower = (a: Level, b: Level) => (isBelow(a, b) ? a : b);
export const stepUp = (level: Level): Level | undefined => LEVELS[LEVELS.indexOf(level) + 1];

/** A profile with no standing of its own gets the lowest that any has, so that a new name escapes no narrowing. */
export const recordedLevel = ({ standings }: Trust, profile?: Profile) =>
  standings.find((standing) => profile && isSame(standing, profile))?.level ??
  standings.map(({ level }) => level).reduce(lower, START);

/** With no profile: the level of work that no known profile does. */
export function levelOf(view: View, profile?: Profile) {
  const trust = trustOf(view);
  const level = recordedLevel(trust, profile);
  const widened = trust.standings.find((standing) => profile && isSame(standing, profile))?.widened;
  return widened && !isSinceRecovery(projectOf(view), widened) ? lower(level, START) : level;
}

/** Of the profiles that have a level of their own, one that may do most. */
export const widestProfile = (view: View) =>
  trustOf(view).standings.toSorted((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level))[0];
