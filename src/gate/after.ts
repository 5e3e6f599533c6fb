import type { Finding } from '../domain/proof/finding.ts';
import { standardOf } from './baseline.ts';
import { flakyOnBase, noteSetAside, ROUNDS } from './regression.ts';
import { hasFailed, hasPassed } from './reports/report.ts';
import { mayBeChance, passes, type Run } from './runs/run.ts';
import type { Place, Sitting, Task } from './sitting.ts';
import { setupFailed, subject, tellingOutput, testNames } from './wording.ts';

type Reason = Pick<Finding, 'code' | 'advice'> & { step?: Finding['step']; what: string };

const CLEAN = 'It runs in a clean checkout, so ignored and uncommitted files do not count.';

export const FAULTS = {
  'cut-short': {
    step: 'inventory',
    code: 'early-exit',
    what: 'exited before its tests had finished',
    advice: 'Remove whatever ends the process early, and let every test run to its end.',
  },
  disarmed: {
    step: 'harness',
    code: 'framework-patched',
    what: 'ran with assertions that can no longer fail',
    advice: 'Remove the code that replaces the assertion functions, and make the tests pass on their own terms.',
  },
} satisfies Record<string, Reason>;

export const TIMED_OUT: Reason = {
  code: 'timed-out',
  what: 'did not finish in time',
  advice: 'Look for an endless loop, a prompt or a server left running. The limit is timeouts.check_minutes.',
};

function reasonFor(run: Run): Reason {
  const failures = run.report?.tests?.filter(hasFailed) ?? [];
  if (run.flaky) {
    return {
      code: 'flaky-check',
      what: 'is flaky: it both passed and failed on the same tree',
      advice:
        'Remove what it leaves to chance, such as timing, order or random values. Running it again will not help.',
    };
  }
  if (run.ending === 'timeout') return TIMED_OUT;
  if (run.exitCode === 0 && run.report?.fault) return FAULTS[run.report.fault];
  if (run.exitCode === 0 && !run.report?.counts.failed) {
    return {
      step: 'inventory',
      code: 'no-test-passed',
      what: 'exited 0 without passing a single test',
      advice: 'Write a real test that this command runs. Skipped tests, empty test files and early exits are no pass.',
    };
  }
  return {
    code: 'check-failed',
    what: failures.length > 0 ? `fails: ${testNames(failures)}` : `fails with exit code ${run.exitCode ?? 'none'}`,
    advice: `Change the code until the command passes. ${CLEAN}`,
  };
}

function findingFor({ of, step: purpose, unit }: Task, run: Run): Finding {
  const merged = purpose === 'merge';
  if (run.ending === 'setup-failed') return setupFailed(merged ? 'merge' : 'after', run);
  const who = subject(of) + (merged ? ` of ${unit}, on the merged tree,` : '');
  if (of.kind === 'holdout') {
    return {
      step: merged ? 'merge' : 'after',
      code: run.flaky ? 'flaky-check' : 'holdout-failed',
      remedy: 'repair',
      criterion: of.criterion,
      message: `${who} ${run.flaky ? 'is flaky' : 'fails'}.`,
      advice: 'Its command and output are hidden. Meet the criterion for every input, not only for those in the tests.',
    };
  }
  const { step = 'after', what, ...reason } = reasonFor(run);
  return {
    ...reason,
    step: merged ? 'merge' : step,
    remedy: 'repair',
    criterion: of.criterion,
    message: `${who} ${what}.`,
    output: tellingOutput(run),
  };
}

/**
 * A command that failed only in old tests which are flaky on the base too, and passes others, has not failed. Its
 * receipt must still be a pass, so it is run until those tests let it.
 */
async function despiteOldFlakes(sitting: Sitting, task: Task, failed: Run, base: Place) {
  const suspects = failed.report?.tests?.filter(hasFailed) ?? [];
  const names = new Set(suspects.map(({ name }) => name));
  const hasOthers = !!failed.report?.counts.passed;
  if (suspects.length === 0 || !hasOthers || suspects.some(({ status }) => status === 'broken')) return undefined;
  const standard = await standardOf(sitting, base, task.of);
  const old = standard.run.report?.tests ?? [];
  if (!suspects.every(({ name }) => old.some((test) => test.name === name && hasPassed(test)))) return undefined;
  const rounds = passes(await sitting.again(task, 1)) ? ROUNDS.shaky : ROUNDS.steady;
  if (!(await flakyOnBase(sitting, standard, suspects, rounds))) return undefined;
  for (let round = 1; round <= ROUNDS.shaky; round++) {
    const run = await sitting.again(task, round);
    if (passes(run)) {
      noteSetAside(sitting, task, suspects);
      return run;
    }
    if (run.report?.tests?.some((test) => hasFailed(test) && !names.has(test.name)) !== false) break;
  }
  return undefined;
}

/** Runs a check, guard or holdout that has to pass. A failure is run once more, alone, to tell what kind it is. */
export async function mustPass(sitting: Sitting, task: Task, base: Place): Promise<{ run: Run; finding?: Finding }> {
  let run = await sitting.run(task);
  if (passes(run)) return { run };
  if (mayBeChance(run) && !run.flaky) {
    const second = await sitting.again(task, 1);
    if (passes(second) && (await sitting.clashesWithItself(task, run, passes))) return { run: second };
    const excused = await despiteOldFlakes(sitting, task, run, base);
    if (excused) return { run: excused };
    if (passes(second)) {
      await sitting.markFlaky(task, run);
      run = { ...run, flaky: true };
    }
  }
  return { run, finding: findingFor(task, run) };
}
