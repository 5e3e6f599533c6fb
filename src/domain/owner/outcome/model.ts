import type { Spend } from '../../../kernel/spend.ts';
import { NO_SPEND } from '../../../kernel/spend.ts';
import type { View } from '../../../ledger/rules.ts';
import { find, type Kind, type Stamp } from '../../kind.ts';

export const DIRECTIONS = ['up', 'down'] as const;
export const FAULTS = ['failed', 'not-a-number'] as const;

export const MOST_PURSUITS = 50;

export interface Measure {
  command: string;
  target: number;
  direction: (typeof DIRECTIONS)[number];
}

export interface Measurement {
  at: string;
  /** Of the outcome that it was taken for. */
  version: number;
  command: string;
  commit: string;
  value?: number;
  fault?: { reason: (typeof FAULTS)[number]; detail: string };
}

export interface Outcome {
  id: string;
  /** 0 until one is set. */
  version: number;
  statement?: string;
  measure?: Measure;
  written?: Stamp;
  /** The first value that its command measured. */
  start?: number;
  last?: Measurement;
  /** The latest briefs that `drive` proposed for this version, each with the value before it. */
  pursuits?: { brief: string; from: number }[];
  /** On the supervisor and on talk, which belong to no brief. */
  spend: Spend;
}

export const OUTCOME: Kind<Outcome> = {
  prefix: 'outcome',
  noun: 'outcome',
  listedBy: 'muster outcome',
  initial: (id) => ({ id, version: 0, spend: NO_SPEND }),
};

export const outcomeOf = (view: View) => find(view, OUTCOME, OUTCOME.prefix);

/** How far a value is from the target; 0 once it is reached. */
export const distanceOf = (value: number, { target, direction }: Measure) =>
  Math.max(0, direction === 'up' ? target - value : value - target);

export type Progress =
  | { state: 'unmeasured'; message: string }
  | { state: 'unavailable'; reason: string; message: string }
  | { state: 'measured'; value: number; start: number; percent: number; reached: boolean; commit: string; at: string };

export function progressOf({ measure, last, version, start }: Outcome): Progress {
  if (!measure) return { state: 'unmeasured', message: 'It has no measure.' };
  if (!last) return { state: 'unmeasured', message: 'Its measure has not been run.' };
  const unavailable = (reason: string, message: string) => ({ state: 'unavailable', reason, message }) as const;
  if (last.command !== measure.command) return unavailable('other-command', 'The last value is from another command.');
  if (last.version !== version) return unavailable('other-version', `The last value is for version ${last.version}.`);
  const { value, fault, commit, at } = last;
  if (value === undefined) return unavailable(fault?.reason ?? 'failed', fault?.detail ?? '');
  const [left, whole] = [distanceOf(value, measure), distanceOf(start ?? value, measure)];
  const percent = left === 0 ? 100 : Math.min(99, Math.max(0, Math.floor(100 * (1 - left / whole)) || 0));
  return { state: 'measured', value, start: start ?? value, percent, reached: left === 0, commit, at };
}

/** The words for progress, wherever it is shown. */
export function describeOutcomeProgress(outcome: Outcome) {
  const progress = progressOf(outcome);
  if (progress.state === 'unmeasured') return `unmeasured. ${progress.message}`;
  if (progress.state === 'unavailable') return `unavailable (${progress.reason}). ${progress.message}`;
  const { value, start, percent, reached, commit } = progress;
  const way = reached ? 'reached' : `${percent}% of the way from ${start}`;
  return `measured ${value} on ${commit.slice(0, 7)}; target ${outcome.measure?.target}, ${way}`;
}
