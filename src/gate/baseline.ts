import type { Finding } from '../domain/proof/finding.ts';
import { count } from '../kernel/text.ts';
import type { Standard } from './regression.ts';
import { hasFailed } from './reports/report.ts';
import { isGreen, type Run } from './runs/run.ts';
import type { Place, Sitting, Task } from './sitting.ts';
import { subject, tellingOutput, testNames } from './wording.ts';

export async function standardOf(sitting: Sitting, base: Place, of: Task['of']): Promise<Standard> {
  const task: Task = { ...base, step: 'baseline', of };
  return { task, run: await sitting.run(task) };
}

/** Whether a run on the base gives anything to hold a unit to. */
export const protects = (run: Run) =>
  isGreen(run) || (run.ending === 'exited' && !!run.report?.tests && run.report.counts.passed > 0);

/** Why nothing can be proved from the base on which this run was made. */
export function unusableBase(run: Run): Finding | undefined {
  const finding = { step: 'baseline', remedy: 'unverifiable', output: tellingOutput(run) } as const;
  if (run.ending === 'setup-failed') {
    return {
      ...finding,
      code: 'setup-failed',
      message: 'Setup fails in a clean checkout of the base, before any change.',
      advice:
        'Correct `setup` in muster.yaml. List ignored files that it needs under `copy`, and variables under `env`.',
    };
  }
  if (run.ending !== 'timeout') return undefined;
  return {
    ...finding,
    code: 'suite-timed-out',
    message: 'The suite does not finish in time on the base, before any change.',
    advice: 'Make sure that `suite` in muster.yaml ends by itself, or raise timeouts.check_minutes.',
  };
}

/** What the owner should know about a suite that is red on the base. */
export function noteRedBase({ notes }: Sitting, of: Task['of'], run: Run) {
  if (isGreen(run)) return;
  const failures = run.report?.tests?.filter(hasFailed) ?? [];
  if (!protects(run)) {
    const why = run.report?.tests ? 'passes no test' : 'cannot be read test by test';
    notes.add(`${subject(of)} is red on the base (exit code ${run.exitCode}) and ${why}, so it gives no protection.`);
  } else if (failures.length > 0) {
    const fail = count(failures.length, 'test already fails', 'tests already fail');
    notes.add(`${fail} on the base, which is held against no unit: ${testNames(failures)}.`);
  } else {
    notes.add(`${subject(of)} is red on the base though no test fails, so only its tests are held against a unit.`);
  }
}

const CANNOT_START = [126, 127];

export async function judgeBaseline(sitting: Sitting, base: Place): Promise<Finding[]> {
  const { suite, config, notes } = sitting;
  if (!suite) notes.add('No suite is set, so only the checks and guards of each unit protect what works today.');
  if (!suite && !config.setup) return [];
  sitting.say(suite ? 'running the suite on the base' : 'running setup on the base');
  const run = await sitting.run({
    ...base,
    step: 'baseline',
    of: suite ?? { command: ':', shownAs: config.setup ?? '' },
  });
  const unusable = unusableBase(run);
  if (unusable || !suite) return unusable ? [unusable] : [];
  noteRedBase(sitting, suite, run);
  if (!run.report && CANNOT_START.includes(run.exitCode ?? 0)) {
    notes.add(
      `The suite could not be started; see \`suite\` and \`setup\` in muster.yaml. ${tellingOutput(run).slice(-200)}`,
    );
  }
  return [];
}
