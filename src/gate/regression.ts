import { compareTests } from './compare.ts';
import { hasFailed, type TestResult } from './reports/report.ts';
import { isGreen, mayBeChance, type Run } from './runs/run.ts';
import type { Sitting, Task } from './sitting.ts';
import { subject, testNames } from './wording.ts';

/** A command that has run on the base, and is to be no worse elsewhere. */
export interface Standard {
  task: Task;
  run: Run;
}

export interface Outcome {
  run: Run;
  /** Absent when it is no worse than the base. Empty when it is worse and no test can be named. */
  failures?: TestResult[];
  /** They passed on a second run, yet never failed on the base. */
  flaky?: boolean;
}

/** Runs of the base that may show a test to be flaky there: more when it is known to be so on the candidate. */
export const ROUNDS = { steady: 3, shaky: 8 };
const MOST_RERUN_MS = 5 * 60_000;

interface Leeway {
  /** Whether a failure of a test that the base did not run counts. */
  holds(fresh: TestResult): boolean;
  /** Whether an exit code that no test accounts for can be let pass. */
  excuses?(run: Run): boolean;
}

function failuresIn(run: Run, base: Run, { holds, excuses }: Leeway) {
  if (run.ending !== 'exited') return [];
  const { broke, fresh, lost } = compareTests(base.report?.tests ?? [], run.report?.tests ?? []);
  // An old test may fail under another name: one that is computed, or that of the error which ended it.
  const standsIn = (test: TestResult) => lost.some(({ file }) => file === test.file);
  const failures = [...broke, ...fresh.filter((test) => holds(test) || standsIn(test))];
  if (failures.length > 0) return failures;
  if (run.report?.fault && run.report.fault !== base.report?.fault) return [];
  return isGreen(run) || !isGreen(base) || fresh.length > 0 || excuses?.(run) ? undefined : [];
}

const namesIn = (tests: TestResult[] = []) => new Set(tests.map(({ name, file }) => name || file));

/** Runs the base again until all of `suspects` (with none: the command itself) have failed there too. */
export async function flakyOnBase(sitting: Sitting, base: Standard, suspects: TestResult[], rounds: number) {
  const failed: TestResult[] = [];
  for (let round = 1; round === 1 || (round <= rounds && round * base.run.durationMs < MOST_RERUN_MS); round++) {
    const run = await sitting.again(base.task, round);
    failed.push(...(run.report?.tests?.filter(hasFailed) ?? []));
    const names = namesIn(failed);
    const all = suspects.every(({ name, file }) => names.has(name || file));
    if (run.ending === 'exited' && !isGreen(run) && all) return true;
  }
  return false;
}

export function noteSetAside({ notes }: Sitting, { of }: Task, tests: TestResult[]) {
  const what = tests.length > 0 ? testNames(tests) : subject(of);
  notes.add(`Set aside as flaky, since it both passes and fails on the base too: ${what}.`);
}

/** Runs a task and compares it with the base. A failure is confirmed alone, and set aside if the base has it too. */
export async function regressionOf(sitting: Sitting, task: Task, base: Standard, leeway: Leeway): Promise<Outcome> {
  const first = await sitting.run(task);
  const failures = failuresIn(first, base.run, leeway);
  if (!failures || !mayBeChance(first)) return { run: first, failures };

  sitting.say('confirming a failure');
  const second = await sitting.again(task, 1);
  const again = failuresIn(second, base.run, leeway);
  const isFine = (run: Run) => !failuresIn(run, base.run, leeway);
  if (!again && (await sitting.clashesWithItself(task, first, isFine))) return { run: second };

  // What failed only in company, while something else fails alone, is not worth chasing yet.
  const outcome = again ? { run: second, failures: again } : { run: first, failures, flaky: true };
  const suspects = outcome.failures;
  const old = namesIn(base.run.report?.tests);
  const mayBeOld = suspects.length > 0 ? suspects.every(({ name }) => old.has(name)) : !again;
  if (!mayBeOld || !(await flakyOnBase(sitting, base, suspects, again ? ROUNDS.steady : ROUNDS.shaky))) return outcome;
  noteSetAside(sitting, task, suspects);
  return { run: second };
}
