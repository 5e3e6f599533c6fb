import type { Spend } from '../../kernel/spend.ts';
import type { View } from '../../ledger/rules.ts';
import type { Kind, Stamp } from '../kind.ts';
import { BRIEF_OF_UNIT, isClosed, type Unit } from '../work/model.ts';
import type { Flag, Judgement, Plan, PostKind } from './plan.ts';

export const MOST_BRIEF_BYTES = 128 * 1024;

/** One kind of fault in a plan, with each case of it and the points that they cost together. */
export interface Deduction {
  kind: string;
  cases: string[];
  points: number;
}

export interface Score extends Judgement {
  value: number;
  threshold: number;
  layers: string[];
  deductions: Deduction[];
  /** Digest of the units as the scorer saw them. */
  terms: string;
  passed: boolean;
  event: string;
}

export interface Brief {
  id: string;
  title: string;
  /** Exactly as given, with any BOM and CRLF. Earlier versions are in its history. */
  text: string;
  /** SHA-256 of its bytes. */
  digest: string;
  version: number;
  /** The name of the file that it came from. */
  source?: string;
  /** Files that go with it. Their bytes are in the store of the clone that added them. */
  assets: { name: string; digest: string; bytes: number }[];
  /** Who wrote it, and who wrote its latest version. */
  added: Stamp;
  revised?: Stamp;
  dropped?: Stamp & { why: string };
  order: string;
  /** Goes up with whatever a plan has to take in: a new version, flags, an answer. */
  basis: number;
  /** Absent until this version has been through ideate. */
  flags?: Flag[];
  /** They outlive a revision, and then name no flag. */
  answers: (Stamp & { flag?: string; question: string; text: string })[];
  plan?: Plan;
  /** These three are about `plan`, and go with it. */
  score?: Score;
  forced?: Stamp;
  audit?: { byAgent: boolean; notes: string[] };
  /** The last walk of the brief against the result. `work` is a digest of the changes that were walked. */
  closing?: { work: string; commit: string; gaps: { quote: string; what: string; unit: string }[] };
  posts: { kind: PostKind; text: string; units: string[] }[];
  /** On planning, closing and posts. What its units spend is on them. */
  spend: Spend;
}

export const BRIEF: Kind<Brief> = BRIEF_OF_UNIT;

export const BRIEFS = {
  all: 'briefs',
  unbegun: 'briefs/unbegun',
  withDigest: (digest: string) => `brief-text/${digest}`,
};

/** Its plan, unless the brief has changed since. */
export const currentPlan = ({ plan, basis }: Brief) => (plan?.basis === basis ? plan : undefined);

export const hasPassed = (brief: Brief) => !!currentPlan(brief) && !!(brief.score?.passed || brief.forced);

/** The units of its plan that have not been retired. */
export const plannedUnits = ({ plan }: Brief, view: View) =>
  (plan?.units ?? []).flatMap((id) => view.get<Unit>(id) ?? []).filter((unit) => !unit.retired);

export const isFinished = (unit: Unit) => !!(unit.done ?? unit.provenOrder);

export const openFlags = ({ flags = [], answers }: Brief) =>
  flags.filter(({ id }) => !answers.some(({ flag }) => flag === id));

export function stageOf(brief: Brief, view: View) {
  if (brief.dropped) return 'dropped';
  if (!currentPlan(brief)) return 'unplanned';
  const units = plannedUnits(brief, view);
  if (units.length === 0) return 'dropped';
  if (!hasPassed(brief)) return brief.score ? 'halted' : 'planned';
  if (units.every(isClosed)) return 'done';
  if (!brief.audit) return 'scored';
  if (units.every(isFinished)) return 'proven';
  return units.some(({ begun }) => begun) ? 'begun' : 'ready';
}

export const isSettled = (brief: Brief, view: View) => ['done', 'dropped'].includes(stageOf(brief, view));
