import type { Exemption, Finding } from '../domain/proof/finding.ts';
import type { Receipt } from '../domain/proof/receipt.ts';

export interface GateCommand {
  /** Such as `c1`. */
  criterion: string;
  kind: 'check' | 'guard' | 'holdout';
  command: string;
  /** How receipts and findings name the command: itself, or `holdout:<digest>`. */
  shownAs: string;
}

/** A unit's terms, frozen before the attempt. */
export interface GateUnit {
  id: string;
  commands: GateCommand[];
  mayChange: string[];
}

/** The commits between which a unit's change lies. */
export interface Candidate {
  unit: GateUnit;
  base: string;
  commit: string;
}

export interface Verdict {
  /** Empty when it passes. */
  findings: Finding[];
  receipts: Receipt[];
  /** What the owner should know even so: tests that already fail or were set aside, changed snapshots. */
  notes: string[];
}

export interface UnitVerdict extends Verdict {
  exemptions: Exemption[];
  /** The exemptions used reach the harness, or most of the tests. */
  sweeping: boolean;
}

export interface Gate {
  /** Runs setup and the suite on a commit. A finding means that nothing can be proved there; a red suite is a note. */
  baseline(commit: string): Promise<Verdict>;
  /** Breaches of policy alone, for work that its author says is unfinished. Nothing is run. */
  screen(candidate: Candidate, agentCommands: string[]): Promise<Finding[]>;
  /** Every step but review. `agentCommands` are the shell commands that the worker's program reported. */
  judge(candidate: Candidate, agentCommands: string[]): Promise<UnitVerdict>;
  /**
   * Judges `commit`, which is `base` with every one of `members` merged in. The suite must be no worse than on `base`,
   * but for what the members' may-change exempts, and the commands of the members named in `check` must pass.
   */
  judgeMerged(merged: { base: string; commit: string; members: Candidate[]; check: string[] }): Promise<Verdict>;
  /** Trusts no earlier result: runs the unit's commands on `commit`, and its checks on `base` with the new test files. */
  recheck(candidate: Candidate): Promise<Verdict>;
  /** Whether a check already passes on a commit, and so could prove nothing. */
  probeCheck(commit: string, command: string): Promise<{ passed: boolean }>;
}

export interface GateOptions {
  /** On abort, the gate's promises reject with the signal's reason. */
  signal?: AbortSignal;
  onStep?(unit: string | undefined, text: string): void;
}
