import type { Finding } from '../domain/proof/finding.ts';
import { pathsOf } from './change.ts';
import type { Judged } from './commands.ts';
import { beyond } from './compare.ts';
import { alteredTests, oldTestsFail } from './old-tests.ts';
import { hasPassed } from './reports/report.ts';
import { type Scope, unlessExempt } from './scope.ts';
import type { Sitting, Task } from './sitting.ts';

/**
 * Tests that fail on the base are held against no unit, unless they are its proof: an owner may hand over failing
 * tests as the task. Then they must pass as the owner wrote them. `strict` is the check with the base's test files.
 */
export async function judgeRedTests(sitting: Sitting, check: Judged, strict: Task, scope: Scope): Promise<Finding[]> {
  const passedBefore = check.before?.report?.tests?.filter(hasPassed) ?? [];
  const proof = beyond(check.run.report?.tests?.filter(hasPassed) ?? [], passedBefore);
  if (proof.length === 0) return [];
  const run = await sitting.run(strict);
  const owners = run.report?.tests ?? [];
  const failures = beyond(
    owners.filter(({ status }) => status === 'failed'),
    passedBefore,
  );
  if (failures.length === 0 || beyond(proof, owners).length === proof.length) return [];

  const altered = pathsOf(alteredTests(sitting, scope.change));
  const failing = altered.filter((path) => failures.some(({ file }) => file === path));
  const paths = unlessExempt(sitting, 'old-tests', scope, failing.length > 0 ? failing : altered);
  return paths.length > 0 ? [oldTestsFail({ run, failures }, paths)] : [];
}
