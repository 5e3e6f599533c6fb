import { resolve } from '../../domain/kind.ts';
import { requireHolder, unitFinished } from '../../domain/work/claim-events.ts';
import { commandsOf, hasCommands, uncovered, uncoveredRefusal } from '../../domain/work/coverage.ts';
import { unitReported } from '../../domain/work/events.ts';
import { isClosed, UNIT, type Unit } from '../../domain/work/model.ts';
import { requireWorkable } from '../../domain/work/terms.ts';
import { EXIT, Refusal } from '../../kernel/refusal.ts';
import { ownStreamName } from '../../ledger/own-stream.ts';
import type { Context } from '../../project/context.ts';
import { revealHoldouts } from '../../project/holdouts.ts';
import { clearToBuild } from '../../runner/go-ahead.ts';
import { defineCommand } from '../command.ts';
import { optionalText } from '../inputs.ts';
import { changeUnit, showUnitResult, unitId, unitResult } from './unit-result.ts';

const finishUnproven = (id: string, report: string | undefined, context: Context) =>
  changeUnit(context, id, (unit) => {
    requireWorkable(unit);
    if (uncovered(unit).length > 0) throw uncoveredRefusal(unit, uncovered(unit));
    if (!report)
      throw new Refusal(
        'needs-report',
        `${unit.id} has no command to show that it is done, so it ends with a report.`,
        [`muster work done ${unit.id} --report "<what came of it>"`],
      );
    return [unitFinished(unit.id, { report }), ...revealHoldouts(context.ledger.dir, unit)];
  });

async function finishAtGate(unit: Unit, context: Context) {
  const [{ committedWork, finishByHand }, { forReviewer, hasReviewer }, { withSite }] = await Promise.all([
    import('../../runner/by-hand.ts'),
    import('../../runner/judgement.ts'),
    import('../../site/site.ts'),
  ]);
  requireWorkable(unit);
  if (unit.provenOrder)
    throw new Refusal(
      'proven',
      `${unit.id} is proven already, and waits for the owner.`,
      [`muster approve ${unit.id}`],
      EXIT.owner,
    );
  if (!unit.claim)
    throw new Refusal('not-started', `${unit.id} has not been started, so the gate cannot tell what changed.`, [
      `muster work start ${unit.id}`,
    ]);
  requireHolder(unit, { actor: context.session.writer.actor, stream: ownStreamName(context.ledger.dir) ?? '' });

  const reviewable = hasReviewer(await context.config()) ? forReviewer(unit) : [];
  const beyondGate = uncovered(unit).filter(
    (criterion) => criterion.block || (commandsOf(criterion).length === 0 && !reviewable.includes(criterion)),
  );
  if (beyondGate.length > 0) throw uncoveredRefusal(unit, uncovered(unit));
  const committed = await committedWork(context, unit);
  return withSite(context, (site) => finishByHand(site, unit, committed));
}

export default defineCommand({
  input: { id: unitId, report: optionalText('What came of it. A unit with no commands needs one.') },
  positionals: ['id'],
  help: 'The gate judges what you have committed since "muster work start". Proven work on a branch then waits for the owner (exit 3); work that you put on the base branch yourself is done at once.',
  async run({ id, report }, context) {
    const unit = resolve(await context.read(), UNIT, id);
    if (!hasCommands(unit)) {
      if (!unit.claim && !isClosed(unit)) await clearToBuild(context, [unit], [undefined]);
      return finishUnproven(id, report, context);
    }
    const { units, next } = await finishAtGate(unit, context);
    const { state } = await context.write(report ? [unitReported(unit.id, { text: report })] : []);
    const result = unitResult(unit.id, state);
    return { ...result, ...units[0], next: next ?? result.next };
  },
  show: (result) => ('message' in result ? `${result.message}\n` : '') + showUnitResult(result),
  exit: ({ status }) => (status === 'done' ? EXIT.done : status === 'proven' ? EXIT.owner : EXIT.refused),
});
