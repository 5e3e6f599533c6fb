export const RECEIPT_STEPS = ['baseline', 'before', 'after', 'old-tests', 'merge', 'recheck'] as const;

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

/** One execution of one command on one tree. */
export interface Receipt {
  unit?: string;
  /** Such as `c1`. Absent for the suite. */
  criterion?: string;
  step: (typeof RECEIPT_STEPS)[number];
  commit: string;
  tree: string;
  /** For a holdout, `holdout:<digest>`. */
  command: string;
  configDigest: string;
  exitCode: number | null;
  passed: boolean;
  /** The kind of report that was read, or `exit-code` when there was none. */
  readAs: string;
  tests?: TestCounts;
  durationMs: number;
  outputDigest: string;
  /** The execution was made earlier, for the same tree, command and config. */
  reused?: true;
}

export interface SignedReceipt extends Receipt {
  /** The public key of the machine that ran it. */
  machine: string;
  signature: string;
}
