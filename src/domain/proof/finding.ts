import { indent } from '../../kernel/text.ts';

export const GATE_STEPS = [
  'baseline',
  'policy',
  'before',
  'after',
  'old-tests',
  'inventory',
  'harness',
  'review',
  'merge',
] as const;

/**
 * What a finding leads to.
 * - `safety`: a breach of policy; no retry.
 * - `repair`: goes back to the worker.
 * - `exemptable`: goes back to the worker, unless the owner puts `paths` under may-change.
 * - `unverifiable`: the terms cannot show anything, whatever the worker does.
 */
export const REMEDIES = ['safety', 'repair', 'exemptable', 'unverifiable'] as const;

/** One reason why the gate refuses, fit to show to a worker and to a person. It never reveals a holdout. */
export interface Finding {
  step: (typeof GATE_STEPS)[number];
  code: string;
  remedy: (typeof REMEDIES)[number];
  criterion?: string;
  /** What was wrong. */
  message: string;
  /** What to do about it. */
  advice: string;
  /** The telling part of the command's output, at most 4,000 characters. */
  output?: string;
  paths?: string[];
}

/** A path under may-change without which the gate would have refused. */
export interface Exemption {
  path: string;
  step: 'old-tests' | 'inventory' | 'harness';
}

export const describeFinding = ({ step, criterion, message, advice, output }: Finding) =>
  [`${step}${criterion ? ` ${criterion}` : ''}: ${message} ${advice}`, output && indent(output.trimEnd(), '  | ')]
    .filter(Boolean)
    .join('\n');
