import type { Spend } from '../../kernel/spend.ts';
import type { Kind, Stamp } from '../kind.ts';
import type { Exemption, Finding } from '../proof/finding.ts';
import type { Place } from './place.ts';

export const STATUSES = ['proposed', 'next', 'active', 'blocked', 'proven', 'stopped', 'done', 'retired'] as const;
export const COMMAND_KINDS = ['check', 'guard', 'holdout'] as const;
export const BLOCK_KINDS = ['decision', 'dependency', 'external'] as const;
/** In order of precedence. */
export const TERMINALS = [
  'FailedSafety',
  'AbortedByHuman',
  'FailedBlocked',
  'FailedBudget',
  'FailedSpecGap',
  'FailedUnverifiable',
  'Succeeded',
] as const;
export const DEFAULT_PRIORITY = 5;

export type Status = (typeof STATUSES)[number];
export type Terminal = (typeof TERMINALS)[number];
export type Coverage = 'proved' | 'held' | 'reviewed' | 'confirmed' | 'claimed' | 'waived';

export interface CriterionCommand {
  kind: (typeof COMMAND_KINDS)[number];
  /** For a holdout, its digest. */
  command: string;
}

export interface Block extends Stamp {
  on: (typeof BLOCK_KINDS)[number];
  why?: string;
}

export interface Criterion {
  /** Stable, unlike its label c1..cN. */
  id: string;
  text: string;
  commands: CriterionCommand[];
  verify?: string;
  owner?: 'person';
  declared: Stamp;
  /** A word given for it. What the gate shows is in the unit's proof instead, and goes when that goes. */
  cover?: Stamp & { how: 'confirmed' | 'claimed' | 'waived'; why: string; evidence?: string };
  block?: Block;
}

export interface Claim extends Stamp {
  /** The fence: what a holder writes names it, and is refused once it has passed on. */
  id: string;
  stream: string;
  /** The commit that work by hand starts from. */
  from?: string;
  /** The `muster run` that holds it, and when its lease ends. */
  run?: string;
  until?: number;
  place?: Place;
}

/** A change, as the commits between which it lies. */
export interface Work {
  parent: string;
  commit: string;
}

/** A passed gate. */
export interface Proof extends Work {
  terms: string;
  config: string;
  /** Ids of the criteria that the unit had then, and of those that a reviewer found met. */
  criteria: string[];
  reviewed: string[];
  exemptions: Exemption[];
  sweeping: boolean;
  notes: string[];
  /** The machine that recorded the gate's verdict, and any others whose receipts it rests on. */
  machine?: string;
  ranOn?: string[];
}

export interface Approval extends Stamp {
  order: string;
  terms: string;
  base: string;
  /** The patch that the owner saw. Without one, the yes was given ahead, for these terms under `config`. */
  commit?: string;
  config?: string;
}

export interface Landing {
  base: string;
  parent: string;
  commit: string;
  /** The head that the base moves to: the tree that passed. */
  tip: string;
  tree: string;
  /** Set when it goes by pull request instead: the branch that is pushed and, once it is open, the request's address. */
  branch?: string;
  pullRequest?: string;
  /** Of the clone that is delivering it. */
  stream: string;
}

export interface Ending {
  terminal: Terminal;
  reason: string;
  message: string;
}

export interface Unit {
  id: string;
  outcome: string;
  /** What a worker should know beyond the criteria. */
  notes?: string;
  criteria: Criterion[];
  after: string[];
  touches: string[];
  mayChange: string[];
  /** Those of `mayChange` that the owner signed. */
  allowed: string[];
  priority: number;
  milestone?: string;
  brief?: string;
  layer?: string;
  /** Its key in an imported file or a plan. */
  key?: string;
  added: Stamp;
  order: string;
  proposal?: { why?: string };
  retired?: Stamp & { why: string };
  block?: Block;
  claim?: Claim;
  report?: Stamp & { text: string };
  /** The latest of those before it, for search. */
  earlierReports?: string[];

  /** Someone has begun on it, so only the owner can loosen its terms. */
  begun?: boolean;
  /** The branch that it is for. */
  base?: string;
  /** Where work by hand on it began. */
  startedFrom?: string;
  attempts: number;
  granted: number;
  spend: Spend;
  /** When agents worked on it, in epoch milliseconds. */
  busy: [from: number, to: number][];
  /** The profile of its last worker. */
  agent?: string;
  /** The profile whose trust its work counts for, and the machine that ran it. Work by hand has none. */
  builder?: { name: string; definition: string; machine?: string };
  /** The lessons that its workers were given. */
  lessons?: string[];
  openAttempt?: { claim: string; run?: string };
  /** Its agent's usage limit lifts then. */
  resumeAt?: number;
  /** The last work saved. Until `judged`, the gate has not seen it under the present terms. */
  work?: Work & { judged: boolean };
  blockedCommands?: string[];
  /** Why it was last sent back. */
  findings?: Finding[];
  /** What the owner is asked to exempt. */
  request?: { paths: string[]; why: string };
  proof?: Proof;
  /** Set once it passed on its lane's merged tree; sorts the lane. */
  provenOrder?: string;
  ending?: Ending;

  approval?: Approval;
  /** The owner has said no to it before. */
  rejected?: boolean;
  /** Why an approved delivery could not be made, such as the owner's edits being in its way. */
  held?: string;
  /** Its pull request was closed, or it was blocked on a decision once proven, so no level of autonomy stands in for a new yes. */
  withdrawn?: boolean;
  landing?: Landing;
  /** Given up as not made. A move that outlived its killed run may have made it even so. */
  droppedLanding?: Landing;
  /** Without a commit it was finished with no proof. */
  done?: Stamp & {
    base?: string;
    commit?: string;
    parent?: string;
    tree?: string;
    byHand?: boolean;
    pullRequest?: string;
    order?: string;
    machine?: string;
  };
  /** When its delivery was found to be taken back, and the commit that did it. */
  reverted?: { at: string; by?: string };
  /** The text of each holdout by digest, once the unit has closed. */
  revealed?: Record<string, string>;
  /** A later format has tightened its gate. */
  needsFormat?: number;
}

export const UNIT: Kind<Unit> = { prefix: 'w', noun: 'unit', listedBy: 'muster work list' };

export function statusOf(unit: Unit): Status {
  if (unit.done) return 'done';
  if (unit.retired) return 'retired';
  if (unit.proposal) return 'proposed';
  if (unit.block) return 'blocked';
  if (unit.provenOrder) return 'proven';
  if (unit.claim) return 'active';
  return unit.ending && unit.ending.terminal !== 'Succeeded' ? 'stopped' : 'next';
}

export const isClosed = (unit: Unit) => !!(unit.done ?? unit.retired);

/** The lists that units appear in. */
export const UNITS = {
  all: 'units',
  open: 'units:open',
  ready: 'units:ready',
  withStatus: (status: Status) => `units:${status}`,
  after: (id: string) => `after/${id}`,
  under: (milestone: string) => `under/${milestone}`,
  ofBrief: (brief: string) => `brief/${brief}`,
  ofRun: (run: string) => `run/${run}`,
  withKey: (key: string) => `key/${key}`,
};

/** Everything that waits on the owner, from any topic. A row's sort key is `<order> <what it asks>`. */
export const WAITING = 'waiting';

/** Kinds that a unit points to. Their own topics know units, so only their names are given here. */
export const MILESTONE_OF_UNIT = { prefix: 'm', noun: 'milestone', listedBy: 'muster milestone list' };
export const BRIEF_OF_UNIT = { prefix: 'b', noun: 'brief', listedBy: 'muster brief list' };
