import type { Finding } from '../domain/proof/finding.ts';
import { hasFailed } from './reports/report.ts';
import { passes, type Run } from './runs/run.ts';
import type { Sitting, Task } from './sitting.ts';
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

/** Runs a check, guard or holdout that has to pass. A failure is run once more, alone, to tell what kind it is. */
export async function mustPass(sitting: Sitting, task: Task): Promise<{ run: Run; finding?: Finding }> {
  let run = await sitting.run(task);
  if (passes(run)) return { run };
  if (run.ending === 'exited' && run.exitCode !== 0 && !run.flaky) {
    const second = await sitting.again(task, 1);
    if (passes(second)) {
      if (await sitting.clashesWithItself(task, run, passes)) return { run: second };
      await sitting.markFlaky(task, run);
      run = { ...run, flaky: true };
    }
  }
  return { run, finding: findingFor(task, run) };
}
