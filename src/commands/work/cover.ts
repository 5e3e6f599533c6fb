import { criterionOf } from '../../domain/work/coverage.ts';
import { cover } from '../../domain/work/criteria-events.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Context } from '../../project/context.ts';
import { defineCommand } from '../command.ts';
import { optionalText, text } from '../inputs.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

async function commitNamed(typed: string, { location }: Context) {
  const { resolveCommit } = await import('../../host/git/objects.ts');
  const commit = await resolveCommit(location.here, typed);
  if (!commit)
    throw new Refusal('no-commit', `--evidence must be a commit, and there is none called ${typed}.`, [
      'git log --oneline',
    ]);
  return commit;
}

export default defineCommand({
  input: {
    id: unitId,
    criterion: text('Such as c2.'),
    why: text('How it is met.'),
    evidence: optionalText('A commit that shows it.'),
  },
  positionals: ['id'],
  help: 'This shows as "claimed", never as proved. On a criterion with a command it is a waiver, and on one for a person a confirmation: both are for the owner alone.',
  async run({ id, criterion, why, evidence }, context) {
    const commit = evidence && (await commitNamed(evidence, context));
    return changeUnit(context, id, (unit) => [cover(unit, criterionOf(unit, criterion), why, commit)]);
  },
  show: showUnitResult,
});
