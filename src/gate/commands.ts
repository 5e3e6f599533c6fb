import type { Finding } from '../domain/proof/finding.ts';
import { mustPass } from './after.ts';
import { beforePlace, judgeBefore } from './before.ts';
import type { ChangedFile } from './change.ts';
import { allOf } from './runs/executor.ts';
import { passes, type Run } from './runs/run.ts';
import type { Place, Sitting, Span, Task } from './sitting.ts';
import { judgeAgainstStubs, withInlineTests } from './stubs/trial.ts';
import type { GateCommand } from './types.ts';

export interface Judged {
  task: Task;
  run: Run;
  /** Only a check has one. */
  before?: Run;
  findings: Finding[];
}

interface Terms {
  commands: GateCommand[];
  change: ChangedFile[];
  /** Files of a harness that this unit creates. */
  harness?: string[];
  /** A recheck repeats the executions that the receipts name, and no others. */
  step?: 'recheck';
}

/** Runs each command on the candidate, and each check on the base with the candidate's test files. */
export function judgeCommands(sitting: Sitting, span: Span, { commands, change, harness = [], step }: Terms) {
  let earlier: Promise<Place> | undefined;

  async function runBefore(of: GateCommand) {
    earlier ??= beforePlace(sitting, span.base, span.candidate, change);
    const task: Task = { ...(await earlier), step: step ?? 'before', of };
    // Tests inside source files are no test files, so a command that runs every test would pass for want of them.
    const inline = await withInlineTests(sitting, task.tree, change);
    if (inline && passes(await sitting.trial(task))) task.tree = inline;
    return { task, run: await sitting.run(task) };
  }

  async function judge(of: GateCommand): Promise<Judged> {
    const task: Task = { ...span.candidate, step: step ?? 'after', of };
    const [{ run, finding }, before] = await allOf([
      mustPass(sitting, task, span.base),
      of.kind === 'check' ? runBefore(of) : undefined,
    ]);
    let unproved = before && (await judgeBefore(sitting, before.task, before.run, finding ? undefined : { task, run }));
    if (before && !unproved && !finding && !step) {
      unproved = await judgeAgainstStubs(sitting, { before, after: run, change, harness });
    }
    return { task, run, before: before?.run, findings: [unproved, finding].filter((one) => one !== undefined) };
  }

  return allOf(commands.map(judge));
}
