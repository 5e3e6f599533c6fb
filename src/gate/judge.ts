import type { Finding } from '../domain/proof/finding.ts';
import { listFiles } from '../host/git/objects.ts';
import { noteRedBase, protects, standardOf, unusableBase } from './baseline.ts';
import { pathsOf, readChange } from './change.ts';
import { type Judged, judgeCommands } from './commands.ts';
import { beyond } from './compare.ts';
import { harnessChanges, judgeHarness } from './harness/harness.ts';
import { judgeInventory } from './inventory.ts';
import { alteredTests, judgeOldTests, oldTestsTask } from './old-tests.ts';
import { judgePolicy } from './policy.ts';
import { judgeRedTests } from './red-tests.ts';
import type { Standard } from './regression.ts';
import { allOf } from './runs/executor.ts';
import { isGreen, type Run } from './runs/run.ts';
import type { Scope } from './scope.ts';
import { judgeSilenced } from './silenced.ts';
import type { Place, Sitting, Span, Task } from './sitting.ts';
import { judgeSuite } from './suite.ts';
import { judgeSwitchedOff } from './switched-off.ts';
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

/** Old tests and inventory, for one command that ran on the base. `strict` is absent when no old test was altered. */
async function judgeOld(sitting: Sitting, standard: Standard, run: Run, span: Span, scope: Scope, strict?: Task) {
  const inventory = await judgeInventory(sitting, standard, run, scope);
  return [...(strict ? await judgeOldTests(sitting, standard, strict, span, scope) : []), ...inventory];
}

/** Altered tests that the suite does not vouch for have only the unit's own commands to speak for them. */
async function judgeBeyondSuite(
  sitting: Sitting,
  one: Judged,
  span: Span,
  scope: Scope,
  suite?: { base: Run; now: Run },
) {
  const { of } = one.task;
  const tests = one.run.report?.tests;
  const inSuite = !!suite && (!tests || beyond(tests, suite.now.report?.tests ?? []).length === 0);
  if (of.kind === 'holdout' || (inSuite && isGreen(suite.base))) return [];
  const strict = await oldTestsTask(sitting, of, span, scope.change);
  const own = inSuite ? undefined : await standardOf(sitting, span.base, of);
  const findings = own && protects(own.run) ? await judgeOld(sitting, own, one.run, span, scope, strict) : [];
  return findings.length === 0 && one.before ? judgeRedTests(sitting, one, strict, scope) : findings;
}

/** The steps that run something. All that does not depend on another result starts at once. */
async function judgeByRunning(sitting: Sitting, { unit }: Candidate, span: Span, scope: Scope, harness: string[]) {
  const { suite } = sitting;
  const { change } = scope;
  sitting.say('running the checks and the suite');
  const altersTests = alteredTests(sitting, change).length > 0;
  const suiteTask: Task | undefined = suite && { ...span.candidate, step: 'after', of: suite };
  const strict = suite && altersTests ? oldTestsTask(sitting, suite, span, change) : undefined;
  const [, standard, commands] = await allOf([
    suiteTask && sitting.run(suiteTask),
    suite && standardOf(sitting, span.base, suite),
    judgeCommands(sitting, span, { commands: unit.commands, change, harness }),
    strict?.then(sitting.run),
  ]);
  const unusable = standard && unusableBase(standard.run);
  if (unusable) return { findings: [unusable] };
  if (standard) noteRedBase(sitting, standard.task.of, standard.run);
  const findings = commands.flatMap((one) => one.findings);
  if (findings.length > 0) return { findings };

  let suiteRuns: { base: Run; now: Run } | undefined;
  if (standard && suiteTask && protects(standard.run)) {
    const now = await judgeSuite(sitting, suiteTask, standard, change);
    if (now.findings.length > 0) return { findings: now.findings };
    findings.push(...(await judgeOld(sitting, standard, now.run, span, scope, await strict)));
    suiteRuns = { base: standard.run, now: now.run };
  }
  for (const one of altersTests ? commands : []) {
    findings.push(...(await judgeBeyondSuite(sitting, one, span, scope, suiteRuns)));
  }
  if (findings.length === 0) findings.push(...judgeSwitchedOff(sitting, commands, scope));
  for (const one of commands) findings.push(...(await judgeSilenced(sitting, one, span.base, scope)));
  return { findings, standard };
}

export async function judgeUnit(
  sitting: Sitting,
  candidate: Candidate,
  span: Span,
  agentCommands: string[],
): Promise<{ findings: Finding[]; standard?: Standard }> {
  const change = await readChange(sitting.repository, span.base.tree, span.candidate.tree);
  const scope = { change, mayChange: matcher(candidate.unit.mayChange) };
  const breaches = await judgePolicy(sitting, candidate, change, agentCommands);
  if (breaches.length > 0) return { findings: breaches };

  const harness = await harnessChanges(sitting, candidate, change);
  const created = harness.length > 0 && (await isFirstUnit(sitting, span.base)) ? pathsOf(harness) : [];
  if (created.length > 0)
    sitting.notes.add(`The base had no tests, and this unit sets up how they run: ${listed(created)}.`);
  const tampering = await judgeHarness(sitting, span.base.tree, created.length > 0 ? [] : harness, scope);
  if (tampering.length > 0) return { findings: tampering };

  const snapshots = pathsOf(change.filter(({ path, status }) => isSnapshot(path) && status !== 'added'));
  if (snapshots.length > 0) sitting.notes.add(`Snapshots changed: ${listed(snapshots, 20)}.`);
  return judgeByRunning(sitting, candidate, span, scope, created);
}
