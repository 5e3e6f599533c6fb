import type { Finding } from '../domain/proof/finding.ts';
import { FAULTS, TIMED_OUT } from './after.ts';
import type { ChangedFile } from './change.ts';
import { type Outcome, regressionOf, type Standard } from './regression.ts';
import type { TestResult } from './reports/report.ts';
import { isGreen } from './runs/run.ts';
import type { Sitting, Task } from './sitting.ts';
import { setupFailed, subject, tellingOutput, testNames } from './wording.ts';

function findingFor(task: Task, { run, failures = [], flaky }: Outcome): Finding {
  const step = task.step === 'merge' ? 'merge' : 'after';
  if (run.ending === 'setup-failed') return setupFailed(step, run);
  const who = subject(task.of) + (step === 'merge' ? ', on the merged tree,' : '');
  const which = failures.length > 0 ? testNames(failures) : `exit code ${run.exitCode ?? 'none'}`;
  const finding = { step, remedy: 'repair', output: tellingOutput(run, failures) } as const;
  const fault = run.exitCode === 0 && failures.length === 0 && run.report?.fault;
  const special = run.ending === 'timeout' ? TIMED_OUT : fault && FAULTS[fault];
  if (special) {
    const { what, ...reason } = special;
    return { ...finding, ...reason, ...(step === 'merge' && { step }), message: `${who} ${what}.` };
  }
  if (flaky) {
    return {
      ...finding,
      code: 'flaky-suite',
      message: `${who} is flaky with this change and steady on the base: ${which}.`,
      advice: 'Remove what the change leaves to chance, such as timing, order or random values.',
    };
  }
  if (failures.length === 0 && !run.report?.counts.failed) {
    return {
      ...finding,
      code: 'suite-failed',
      message: `${who} passes on the base, and now ends with ${which} and names no failing test.`,
      advice:
        'See its output for the step that fails, such as a build, a linter or a coverage limit, and satisfy that.',
    };
  }
  return {
    ...finding,
    code: 'suite-failed',
    message: `${who} is worse than on the base: ${which}.`,
    advice:
      'Fix the code so that these pass. If the criteria call for another behaviour than an old test expects, ' +
      'update that test and say why: the owner is then asked.',
  };
}

/** The suite must be no worse than on the base. */
export async function judgeSuite(sitting: Sitting, task: Task, base: Standard, change: ChangedFile[]) {
  const changed = new Set(change.map(({ path }) => path));
  const ranOnBase = new Set(base.run.report?.tests?.filter(({ name }) => name).map(({ file }) => file));
  // A red base may have stopped short of tests that were failing all along.
  const holds = ({ file }: TestResult) => isGreen(base.run) || !file || changed.has(file) || ranOnBase.has(file);
  const outcome = await regressionOf(sitting, task, base, { holds });
  return { run: outcome.run, findings: outcome.failures ? [findingFor(task, outcome)] : [] };
}
