import { coverageOf, labelOf } from '../../domain/work/coverage.ts';
import type { Unit } from '../../domain/work/model.ts';
import { inMs } from '../../host/config/schema.ts';
import { commitAsOwner } from '../../host/git/land.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Step } from '../merging/stack.ts';
import type { Works } from '../works.ts';

const SUBJECT_LENGTH = 100;

/** Every piece of a user's text is kept to one line, so that none can pass for a trailer. */
function messageOf(unit: Unit) {
  const subject = oneLine(unit.outcome, SUBJECT_LENGTH);
  const whole = oneLine(unit.outcome, 4000);
  const criteria = unit.criteria.map(
    (criterion) => `${labelOf(unit, criterion)} ${coverageOf(unit, criterion)}: ${oneLine(criterion.text, 300)}`,
  );
  const trailers = [`Muster-Unit: ${unit.id}`, ...(unit.brief ? [`Muster-Brief: ${unit.brief}`] : [])];
  return [subject, whole !== subject && whole, criteria.join('\n'), trailers.join('\n')].filter(Boolean).join('\n\n');
}

/** The steps again as the owner's commits, one for each unit, with the very trees that were judged. */
export async function commitsFor({ repository, config }: Works, base: string, steps: Step[]) {
  const commits: (Step & { parent: string })[] = [];
  for (const step of steps) {
    const parent = commits.at(-1)?.commit ?? base;
    const commit = await commitAsOwner(
      repository,
      { tree: step.tree, parent, message: messageOf(step.unit) },
      inMs(config.timeouts.commit_minutes),
    );
    commits.push({ ...step, parent, commit });
  }
  return commits;
}
