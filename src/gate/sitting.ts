import type { Exemption } from '../domain/proof/finding.ts';
import type { Receipt } from '../domain/proof/receipt.ts';
import type { Workshop } from '../host/workspace/types.ts';
import { configDigest } from './config-digest.ts';
import type { Executor } from './runs/executor.ts';
import { isGreen, type Job, passes, type Run } from './runs/run.ts';
import { testFiles } from './test-files.ts';
import type { GateCommand, GateOptions } from './types.ts';

/** A tree, and the commit that it is or is made from. */
export type Place = Pick<Job, 'tree' | 'commit'>;

export interface Span {
  base: Place;
  candidate: Place;
}

/** A job, and what its receipts say it was for. */
export interface Task extends Place {
  step: Receipt['step'];
  unit?: string;
  /** The suite has no criterion. */
  of: Pick<GateCommand, 'command' | 'shownAs'> & Partial<GateCommand>;
}

export type Sitting = ReturnType<typeof openSitting>;

/** One call of the gate: it runs tasks, and gathers what goes into the verdict. */
export function openSitting(workshop: Workshop, executor: Executor, { onStep }: GateOptions, unit?: string) {
  const { config, repository } = workshop;
  const digest = configDigest(config);
  const receipts: Receipt[] = [];
  const jobOf = ({ tree, commit, of }: Task) => ({ tree, commit, command: of.command, secret: of.kind === 'holdout' });

  function recorded(task: Task, run: Run) {
    const owner = task.unit ?? unit;
    // A unit's proof need not repeat the baseline that it was compared with.
    if (task.step === 'baseline' && run.reused && unit) return run;
    receipts.push({
      ...(owner && task.step !== 'baseline' && { unit: owner }),
      ...(task.of.criterion && task.step !== 'baseline' && { criterion: task.of.criterion }),
      step: task.step,
      commit: task.commit,
      tree: task.tree,
      command: task.of.shownAs,
      configDigest: digest,
      exitCode: run.exitCode,
      passed: task.of.criterion ? passes(run) : isGreen(run),
      readAs: run.report?.readAs ?? 'exit-code',
      ...(run.report && { tests: run.report.counts }),
      durationMs: run.durationMs,
      outputDigest: run.outputDigest,
      ...(run.reused && { reused: true }),
    });
    return run;
  }

  const started = new Map<Task, Promise<Run>>();
  function run(task: Task) {
    const result = started.get(task) ?? executor.run(jobOf(task)).then((made) => recorded(task, made));
    started.set(task, result);
    return result;
  }

  return {
    config,
    repository,
    isTest: testFiles(config),
    suite: config.suite === undefined ? undefined : { command: config.suite, shownAs: config.suite },
    receipts,
    notes: new Set<string>(),
    exemptions: [] as Exemption[],
    say: (text: string) => onStep?.(unit, text),
    /** A task can be started early and asked for later: it still leaves one receipt. */
    run,
    again: async (task: Task, round: number) => recorded(task, await executor.again(jobOf(task), round)),
    /** An experiment on a tree that is nobody's work. It proves nothing by itself, and leaves no receipt. */
    trial: (task: Task) => executor.run(jobOf(task)),
    markFlaky: (task: Task, failure: Run) => executor.markFlaky(jobOf(task), failure),

    /**
     * Whether a task that failed in company and passed alone does so every time. Those failures are the gate's own
     * doing, so they leave no receipt, and from then on it runs one thing at a time.
     */
    async clashesWithItself(task: Task, failure: Run, isFine: (run: Run) => boolean) {
      if (!failure.crowded) return false;
      for (const round of [2, 3, 4]) {
        if ((await executor.twoAtOnce(jobOf(task), round)).every(isFine)) return false;
        if (!isFine(await executor.again(jobOf(task), round))) return false;
      }
      executor.oneAtATime();
      const same = (one: Receipt) => one.tree === task.tree && one.command === task.of.shownAs && !one.passed;
      if (receipts.some(same)) receipts.splice(receipts.findIndex(same), 1);
      return true;
    },
  };
}
