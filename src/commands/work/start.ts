import { find, resolve } from '../../domain/kind.ts';
import { projectOf } from '../../domain/project/model.ts';
import { claimReleased, unitClaimed } from '../../domain/work/claim-events.ts';
import { hasCommands } from '../../domain/work/coverage.ts';
import { UNIT } from '../../domain/work/model.ts';
import { branchOf } from '../../host/git/checkout.ts';
import { resolveCommit } from '../../host/git/objects.ts';
import { randomId } from '../../kernel/ids.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Context } from '../../project/context.ts';
import { briefingOf } from '../../runner/briefing.ts';
import { clearToBuild } from '../../runner/go-ahead.ts';
import { defineCommand } from '../command.ts';
import { flag, optionalText } from '../inputs.ts';
import { changeUnit, unitId } from './unit-result.ts';

async function baseFor(context: Context, given: string | undefined) {
  const wanted = given ?? projectOf(await context.read()).base;
  if (wanted && (await resolveCommit(context.repository, `refs/heads/${wanted}`))) return wanted;
  if (given) throw new Refusal('base-missing', `There is no branch ${given}.`, ['git branch']);
  return branchOf(context.repository);
}

export default defineCommand({
  input: {
    id: unitId,
    take: flag('Take it over from whoever has it by hand, keeping the commit that they started from.'),
    base: optionalText('The branch that the work is for, if not the one that Muster was set up on.'),
  },
  positionals: ['id'],
  async run({ id, take, base: given }, context) {
    const [head, base] = await Promise.all([resolveCommit(context.location.here, 'HEAD'), baseFor(context, given)]);
    await clearToBuild(context, [resolve(await context.read(), UNIT, id)], [undefined]);
    const result = await changeUnit(context, id, (unit) => {
      if (!head && hasCommands(unit))
        throw new Refusal('no-commits', 'This repository has no commits yet, so there is nothing to start work from.', [
          'git add -A && git commit --allow-empty -m "First commit"',
        ]);
      const taken = take && !unit.claim?.run ? unit.claim : undefined;
      return [
        ...(taken ? [claimReleased(unit.id, { claim: taken.id, why: 'taken over' })] : []),
        unitClaimed(unit.id, { claim: randomId('c'), base: given ?? unit.base ?? base, from: taken?.from ?? head }),
      ];
    });
    const state = await context.read();
    const unit = find(state, UNIT, result.id);
    return {
      ...result,
      from: unit.claim?.from,
      base: unit.base,
      gated: hasCommands(unit),
      briefing: briefingOf(unit, state),
    };
  },
  show: ({ id, from, briefing, gated, next }) =>
    briefing +
    (gated
      ? `Started from ${from?.slice(0, 7)}. Write the failing test first, keep the existing tests as they are, and commit.\nThen: muster work done ${id}`
      : `Next: ${next}`),
});
