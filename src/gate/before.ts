import type { Finding } from '../domain/proof/finding.ts';
import { readBlob } from '../host/git/objects.ts';
import { overlayTree } from '../host/git/trees.ts';
import { type ChangedFile, pathsOf } from './change.ts';
import { beyond, compareTests } from './compare.ts';
import { scriptsIn } from './harness/manifests.ts';
import { withoutNewTests } from './harness/test-lists.ts';
import { hasFailed, hasPassed } from './reports/report.ts';
import { passes, type Run } from './runs/run.ts';
import { reachOf } from './shell/reach.ts';
import type { Place, Sitting, Task } from './sitting.ts';
import { subject, tellingOutput, testNames } from './wording.ts';

/** Programs whose result no test file can change, unless they are pointed at one. */
const SELF_CONTAINED =
  /^(?::|\[|true|false|test|echo|printf|exit|cd|ls|cat|head|tail|wc|sort|diff|cmp|sleep|[ef]?grep|rg|jq)$/;
const DOES_NOTHING = /^(?::|true|echo|printf|exit)$/;

/** The base with the candidate's test files laid over it, and the lists that only have those added. */
export async function beforePlace(sitting: Sitting, base: Place, candidate: Place, change: ChangedFile[]) {
  const onlyLists = (file: ChangedFile) => {
    const { after, named } = withoutNewTests(file, change, sitting.isTest);
    return named.length > 0 && after === file.before;
  };
  const paths = pathsOf(change.filter((file) => sitting.isTest(file.path) || onlyLists(file)));
  if (paths.length === 0) return base;
  return { ...base, tree: await overlayTree(sitting.repository, { onto: base.tree, from: candidate.tree, paths }) };
}

export async function commandsRunBy({ repository }: Sitting, { tree, of }: Task) {
  return reachOf([of.command], scriptsIn((await readBlob(repository, tree, 'package.json')) ?? '')).commands;
}

async function passesBefore(sitting: Sitting, task: Task, run: Run): Promise<Finding> {
  const isFixed = ([program = '', ...args]: string[]) =>
    (SELF_CONTAINED.test(program) || args.some((arg) => /^-[ecp]$/.test(arg) && /^(?:node|python)/.test(program))) &&
    !args.some((arg) => /\b(?:tests?|specs?)\b|test_|_test/.test(arg) || (arg !== '' && sitting.isTest(arg)));
  const hopeless = !run.report && (await commandsRunBy(sitting, task)).every(isFixed);
  return {
    step: 'before',
    code: 'passes-before',
    remedy: hopeless ? 'unverifiable' : 'repair',
    criterion: task.of.criterion,
    message: `${subject(task.of)} passes without the change, so it proves nothing.`,
    advice: hopeless
      ? 'No test can alter that. The owner can give the criterion a check that fails today, or make this one a guard.'
      : 'Write a test that this command runs, that calls the product, and that fails without the change. ' +
        'If the behaviour is already there, or the work is only to add tests, say that the criterion is wrong: ' +
        'the owner can make this command a guard.',
    ...(!hopeless && { output: tellingOutput(run) }),
  };
}

/** A check fails before. `after` is its run on the candidate, if that passed: what failed must be what now passes. */
export async function judgeBefore(sitting: Sitting, task: Task, before: Run, after?: { task: Task; run: Run }) {
  if (passes(before)) return passesBefore(sitting, task, before);
  if (!after) return undefined;
  const refuse = (code: string, what: string, advice: string): Finding => ({
    step: 'inventory',
    code,
    remedy: 'repair',
    criterion: task.of.criterion,
    message: `${subject(task.of)} ${what}.`,
    advice,
    output: tellingOutput(after.run),
  });
  const letRun =
    'Make the tests that fail without the change run and pass with it. A skip or an early exit is no pass.';

  if (!after.run.report) {
    if (before.report?.counts.failed)
      return refuse('no-test-passed', 'ran tests before the change, and now runs none', letRun);
    const delegates = /\b(?:npm|pnpm|yarn|bun)\b/.test(task.of.command);
    const idle = delegates && (await commandsRunBy(sitting, after.task)).every(([one = '']) => DOES_NOTHING.test(one));
    return idle
      ? refuse('no-test-passed', 'runs a script that cannot fail', 'Make the script do the real work.')
      : undefined;
  }

  const [was, now] = [before.report?.tests, after.run.report.tests];
  if (!was?.some(hasFailed) || !now) return undefined;
  const evaded = compareTests(
    was.filter(hasFailed).map((test) => ({ ...test, status: 'passed' })),
    now,
  ).lost.filter(({ name }) => now.some((test) => test.name === name && test.status === 'skipped'));
  if (evaded.length > 0)
    return refuse('test-evaded', `skips what failed before the change: ${testNames(evaded)}`, letRun);
  const passedBefore = was.filter(hasPassed);
  // A file can fail around tests that pass, in a hook or on its way out, and mending that is a proof too.
  const failedAround = was.some(
    ({ status, file }) => status === 'broken' && passedBefore.some((test) => test.file === file),
  );
  const isProved = failedAround || beyond(now.filter(hasPassed), passedBefore).length > 0;
  return isProved ? undefined : refuse('test-evaded', 'passes no test that did not pass before the change', letRun);
}
