import type { Finding } from '../domain/proof/finding.ts';
import { listFiles } from '../host/git/objects.ts';
import { noteRedBase, protects, standardOf, unusableBase } from './baseline.ts';
import { pathsOf, readChange } from './change.ts';
import { judgeCommands } from './commands.ts';
import { beyond } from './compare.ts';
import { harnessChanges, judgeHarness } from './harness/harness.ts';
import { judgeInventory, type Scope } from './inventory.ts';
import { alteredTests, judgeOldTests, oldTestsTask } from './old-tests.ts';
import { judgePolicy } from './policy.ts';
import type { Standard } from './regression.ts';
import type { TestResult } from './reports/report.ts';
import { allOf } from './runs/executor.ts';
import { isGreen, type Run } from './runs/run.ts';
import type { Place, Sitting, Span, Task } from './sitting.ts';
import { judgeSuite } from './suite.ts';
import { isSnapshot, matcher } from './test-files.ts';
import type { Candidate } from './types.ts';
import { listed } from './wording.ts';

/** Whether the base has no suite yet, so that this unit may create the harness. */
async function isFirstUnit(sitting: Sitting, base: Place) {
  if ((await listFiles(sitting.repository, base.tree)).some(sitting.isTest)) return false;
  if (!sitting.suite) return true;
  const { run } = await standardOf(sitting, base, sitting.suite);
  return run.report ? run.report.counts.passed === 0 : !isGreen(run);
}

/** The old tests and the inventory, for one command that ran on the base. */
async function judgeOld(sitting: Sitting, standard: Standard, run: Run, span: Span, scope: Scope, strict?: Task) {
  const inventory = await judgeInventory(sitting, standard, run, scope);
  return [...(strict ? await judgeOldTests(sitting, standard, strict, span.candidate, scope) : []), ...inventory];
}

export async function judgeUnit(sitting: Sitting, candidate: Candidate, span: Span, agentCommands: string[]) {
  const { suite, notes } = sitting;
  const change = await readChange(sitting.repository, span.base.tree, span.candidate.tree);
  const scope = { change, mayChange: matcher(candidate.unit.mayChange) };
  const refused = (findings: Finding[]) => ({ findings, standard: undefined });

  const breaches = await judgePolicy(sitting, candidate, change, agentCommands);
  if (breaches.length > 0) return refused(breaches);
  const harness = await harnessChanges(sitting, candidate, change);
  const creates = harness.length > 0 && (await isFirstUnit(sitting, span.base));
  if (creates) notes.add(`The base had no tests, and this unit sets up how they run: ${listed(pathsOf(harness))}.`);
  const tampering = await judgeHarness(sitting, span.base.tree, creates ? [] : harness, scope);
  if (tampering.length > 0) return refused(tampering);
  const snapshots = pathsOf(change.filter(({ path, status }) => isSnapshot(path) && status !== 'added'));
  if (snapshots.length > 0) notes.add(`Snapshots changed: ${listed(snapshots, 20)}.`);

  sitting.say('running the checks and the suite');
  const altersTests = alteredTests(sitting, change).length > 0;
  const strictFor = (of: Task['of']) =>
    altersTests ? oldTestsTask(sitting, { ...span.base, step: 'baseline', of }, span.candidate, change) : undefined;
  const suiteTask: Task | undefined = suite && { ...span.candidate, step: 'after', of: suite };
  const strict = suite && strictFor(suite);
  const [commands, standard] = await allOf([
    judgeCommands(sitting, span, {
      commands: candidate.unit.commands,
      change,
      harness: creates ? pathsOf(harness) : [],
    }),
    suite && standardOf(sitting, span.base, suite),
    suiteTask && sitting.run(suiteTask),
    strict?.then(sitting.run),
  ]);
  const unusable = standard && unusableBase(standard.run);
  if (unusable) return refused([unusable]);
  const failed = commands.flatMap(({ findings }) => findings);
  if (failed.length > 0) return refused(failed);

  const findings: Finding[] = [];
  if (standard) noteRedBase(sitting, standard.task.of, standard.run);
  let covered: TestResult[] = [];
  if (standard && suiteTask && protects(standard.run)) {
    const now = await judgeSuite(sitting, suiteTask, standard, change);
    if (now.findings.length > 0) return refused(now.findings);
    findings.push(...(await judgeOld(sitting, standard, now.run, span, scope, await strict)));
    covered = now.run.report?.tests ?? [];
  }

  // Tests that the suite does not run have only the unit's own commands to speak for them.
  for (const { task, run } of altersTests && findings.length === 0 ? commands : []) {
    const inSuite = run.report?.tests
      ? beyond(run.report.tests, covered).length === 0
      : !!standard && protects(standard.run);
    if (inSuite || task.of.kind === 'holdout' || task.of.command === suite?.command) continue;
    const own = await standardOf(sitting, span.base, task.of);
    if (protects(own.run)) findings.push(...(await judgeOld(sitting, own, run, span, scope, await strictFor(task.of))));
  }
  return { findings, standard };
}
