import type { Finding } from '../domain/proof/finding.ts';
import { mustPass } from './after.ts';
import { protects, standardOf, unusableBase } from './baseline.ts';
import { readChange } from './change.ts';
import { judgeInventory } from './inventory.ts';
import { allOf } from './runs/executor.ts';
import type { Sitting, Span, Task } from './sitting.ts';
import { judgeSuite } from './suite.ts';
import { matcher } from './test-files.ts';
import type { GateUnit } from './types.ts';

/** Units that passed one by one must pass together. */
export async function judgeTogether(sitting: Sitting, span: Span, units: GateUnit[], check: string[]) {
  const { suite } = sitting;
  sitting.say('running the checks and the suite on the merged tree');
  const suiteTask: Task | undefined = suite && { ...span.candidate, step: 'merge', of: suite };
  const tasks = units
    .filter(({ id }) => check.includes(id))
    .flatMap(({ id, commands }) => commands.map((of): Task => ({ ...span.candidate, step: 'merge', unit: id, of })));
  const [, standard, change, commands] = await allOf([
    suiteTask && sitting.run(suiteTask),
    suite && standardOf(sitting, span.base, suite),
    readChange(sitting.repository, span.base.tree, span.candidate.tree),
    allOf(tasks.map((task) => mustPass(sitting, task, span.base))),
  ]);
  const unusable = standard && unusableBase(standard.run);
  if (unusable) return [unusable];
  const failed = commands.flatMap(({ finding }) => finding ?? []);
  if (failed.length > 0 || !standard || !suiteTask || !protects(standard.run)) return failed;

  const { run, findings } = await judgeSuite(sitting, suiteTask, standard, change);
  if (findings.length > 0) return findings;
  const exempt = units.map(({ mayChange }) => matcher(mayChange));
  const mayChange = (path: string) => exempt.some((matches) => matches(path));
  const missing = await judgeInventory(sitting, standard, run, { change, mayChange });
  return missing.map((finding): Finding => ({ ...finding, step: 'merge', remedy: 'repair' }));
}
