import { parse } from 'node:path';
import type { Finding } from '../domain/proof/finding.ts';
import { overlayTree } from '../host/git/trees.ts';
import { type ChangedFile, pathsOf } from './change.ts';
import { titleOf } from './compare.ts';
import { withoutNewTests } from './harness/test-lists.ts';
import { type Outcome, regressionOf, type Standard } from './regression.ts';
import type { TestResult } from './reports/report.ts';
import type { Run } from './runs/run.ts';
import { exemptable, type Scope, unlessExempt } from './scope.ts';
import type { Sitting, Span, Task } from './sitting.ts';
import { holdsTests, isAmbient } from './test-files.ts';
import { listed, tellingOutput, testNames } from './wording.ts';

/** The old tests cannot be expected to cover new code. */
const SHORT_OF_COVERAGE = /coverage.*(?:threshold|not (?:met|reached))|Coverage failure|Insufficient coverage/i;
const MOST_TRIALS = 6;

/** The files that make the base's tests say something else than they did. */
export const alteredTests = ({ isTest }: Sitting, change: ChangedFile[]) =>
  change.filter((file) => isTest(file.path) && (file.status !== 'added' || isAmbient(file)));

/** The candidate with the base's test files, but for those in `spared`. */
export async function oldTestsTask(
  sitting: Sitting,
  of: Task['of'],
  { base, candidate }: Span,
  change: ChangedFile[],
  spared: string[] = [],
): Promise<Task> {
  const manifests = change.filter(({ path }) => path.endsWith('Cargo.toml')).map(({ after }) => after);
  const inLists = change.flatMap((file) => withoutNewTests(file, change, sitting.isTest).named);
  const stays = (file: ChangedFile) => {
    const { path } = file;
    if (spared.includes(path) || inLists.includes(path)) return true;
    if (file.status !== 'added' || isAmbient(file)) return false;
    // Rust code and manifests name their test files, and do not build without them.
    if (/(?:^|\/)src\/.*\.rs$/.test(path)) return true;
    if (path.endsWith('.rs') && manifests.some((text) => text.includes(`"${parse(path).name}"`))) return true;
    // A file that is spared may need a new helper or fixture.
    return spared.length > 0 && !holdsTests(path);
  };
  const paths = pathsOf(change.filter((file) => sitting.isTest(file.path) && !stays(file)));
  const tree = await overlayTree(sitting.repository, { onto: candidate.tree, from: base.tree, paths });
  return { tree, commit: candidate.commit, step: 'old-tests', of };
}

/** The fewest of `altered` that have to be spared, beside `given`, for the old tests to pass. */
async function fewestToSpare(altered: ChangedFile[], given: string[], failed: Outcome, passesWith: Trial) {
  const files = altered.filter(({ path }) => !given.includes(path));
  const holdsFailure = ({ path, before }: ChangedFile) =>
    failed.failures?.some(({ file, name }) => (file ? file === path : before.includes(titleOf(name))));
  const [open, failing] = [pathsOf(files), pathsOf(files.filter(holdsFailure))];
  if (open.length === 1) return open;
  const isEnough = failing.length > 0 && (await passesWith([...given, ...failing]));
  if (isEnough) return failing;
  let needed = open;
  for (const path of open.slice(0, MOST_TRIALS)) {
    const fewer = needed.filter((other) => other !== path);
    if (fewer.length > 0 && (await passesWith([...given, ...fewer]))) needed = fewer;
  }
  return needed;
}

type Trial = (spared: string[]) => Promise<boolean>;

/** The base's whole set of test files still passes on the new code. `strict` is the task that spares none. */
export async function judgeOldTests(
  sitting: Sitting,
  base: Standard,
  strict: Task,
  span: Span,
  scope: Scope,
): Promise<Finding[]> {
  const { change, mayChange } = scope;
  const altered = alteredTests(sitting, change);
  const leeway = {
    holds: ({ status }: TestResult) => status === 'broken',
    excuses: (run: Run) => !!run.report && SHORT_OF_COVERAGE.test(run.tail),
  };
  const attempt = async (spared: string[]) =>
    regressionOf(sitting, await oldTestsTask(sitting, base.task.of, span, change, spared), base, leeway);
  // With every file spared the tests are the candidate's own, which the suite has judged.
  const passesWith: Trial = async (spared) => spared.length === altered.length || !(await attempt(spared)).failures;

  const unspared = await regressionOf(sitting, strict, base, leeway);
  if (!unspared.failures) return [];
  const exempt = altered.filter(({ path }) => mayChange(path));
  const given = pathsOf(exempt);
  if (given.length > 0 && (await passesWith(given))) {
    unlessExempt(sitting, 'old-tests', scope, await fewestToSpare(exempt, [], unspared, passesWith));
    return [];
  }

  const outcome = given.length > 0 ? await attempt(given) : unspared;
  return [oldTestsFail(outcome, await fewestToSpare(altered, given, outcome, passesWith))];
}

export function oldTestsFail({ run, failures }: Outcome, paths: string[]): Finding {
  const which = failures?.length ? `: ${testNames(failures)}` : '';
  return {
    step: 'old-tests',
    code: 'old-tests-fail',
    message: `The base's tests fail on the new code${which}. They pass only with the change to ${listed(paths)}.`,
    output: tellingOutput(run, failures),
    ...exemptable('Keep the behaviour that those tests describe.', paths),
  };
}
