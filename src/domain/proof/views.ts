import { describeDuration } from '../../kernel/spend.ts';
import { oneLine } from '../../kernel/text.ts';
import { counts, type Entry } from '../../ledger/event.ts';
import type { Finding } from './finding.ts';
import type { SignedReceipt } from './receipt.ts';

/** One time that the gate, the merge queue or a delivery judged a unit. */
export interface Round {
  event: string;
  at: string;
  kind: 'gate' | 'merge' | 'delivery';
  commit: string;
  findings: Finding[];
  receipts: SignedReceipt[];
}

const KINDS = new Map<string, Round['kind']>([
  ['gate.ran', 'gate'],
  ['work.proven', 'merge'],
  ['merge.failed', 'merge'],
  ['landing.began', 'delivery'],
]);

/** What lost a clash counts for nothing, but it took place all the same. */
export const tookPlace = (entry: Entry) => counts(entry) || entry.standing === 'clash';

/** Oldest first. */
export const roundsIn = (history: Entry[]): Round[] =>
  history.flatMap((entry) => {
    const kind = KINDS.get(entry.event.type);
    if (!kind || !tookPlace(entry)) return [];
    const { commit, findings = [], receipts } = entry.event.data as Partial<Round> & Pick<Round, 'commit' | 'receipts'>;
    return { event: entry.id, at: entry.event.at, kind, commit, findings, receipts };
  });

export function describeReceipt({
  step,
  criterion,
  passed,
  exitCode,
  tests,
  tree,
  durationMs,
  command,
  reused,
}: SignedReceipt) {
  const counted = tests
    ? `${tests.passed} passed, ${tests.failed} failed${tests.skipped > 0 ? `, ${tests.skipped} skipped` : ''}`
    : 'by exit code only';
  const how = `exit ${exitCode ?? 'none'}, ${counted}; tree ${tree.slice(0, 7)}; ${describeDuration(durationMs)}${reused ? ', reused' : ''}`;
  return `${step.padEnd(9)} ${(criterion ?? 'suite').padEnd(5)} ${passed ? 'passed' : 'failed'}  ${oneLine(command, 60)}  (${how})`;
}
