import type { Report } from '../reports/report.ts';

/** One command on one tree. */
export interface Job {
  tree: string;
  /** The commit that git shows as HEAD in the checkout. */
  commit: string;
  command: string;
  /** A holdout: neither its output nor its test names are kept. */
  secret?: boolean;
}

export interface Run {
  ending: 'exited' | 'timeout' | 'setup-failed';
  exitCode: number | null;
  /** Absent for a command that counts by its exit code. */
  report?: Report;
  tail: string;
  outputDigest: string;
  durationMs: number;
  /** Other executions ran at the same time. */
  crowded?: boolean;
  /** It has been seen both to pass and to fail on this tree. */
  flaky?: boolean;
  reused?: true;
}

/** What a suite needs: nothing failed. A runner's own report outweighs an exit code of 0. */
export const isGreen = ({ ending, exitCode, report, flaky }: Run) =>
  ending === 'exited' && exitCode === 0 && !flaky && !report?.fault && !report?.counts.failed;

/** What a check needs: nothing failed, and if it is a test runner, a real test passed. */
export const passes = (run: Run) => isGreen(run) && run.report?.counts.passed !== 0;

/** A failure that another run might not repeat. A timeout is too dear to try again. */
export const mayBeChance = ({ ending, exitCode, report }: Run) =>
  ending === 'exited' && (exitCode !== 0 || !!report?.counts.failed);
