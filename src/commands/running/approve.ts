import { uncovered, uncoveredRefusal } from '../../domain/work/coverage.ts';
import { pathsAllowed } from '../../domain/work/criteria-events.ts';
import { waitsFor } from '../../domain/work/dependencies.ts';
import { isClosed, statusOf, type Unit } from '../../domain/work/model.ts';
import { nextStepFor } from '../../domain/work/next-step.ts';
import { EXIT, Refusal, usageError } from '../../kernel/refusal.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { Context } from '../../project/context.ts';
import { requireOwner } from '../../project/owner-key.ts';
import { approvalsOf, shownDigest } from '../../runner/delivery/approval.ts';
import { deliver } from '../../runner/delivery/deliver.ts';
import { nameOf } from '../../runner/merging/lane.ts';
import { requirePullRequests } from '../../runner/pull-request/upstream.ts';
import { exitOfRun, reportOn, showRun } from '../../runner/report.ts';
import { runUnits } from '../../runner/run.ts';
import { openWorks } from '../../runner/works.ts';
import { withSite } from '../../site/site.ts';
import { sayYes } from '../../steering/inbox/decisions.ts';
import { unitsToDeliver } from '../../steering/inbox/deliveries.ts';
import { itemNamed } from '../../steering/inbox/find.ts';
import { defineCommand } from '../command.ts';
import { texts } from '../inputs.ts';
import { decide, isAboutWork, showDecided, shownCode } from '../owner/decide.ts';
import { unitsNamed } from './units-named.ts';

function nothingToApprove(named: Unit[], state: Reader) {
  const open = named.filter((unit) => !isClosed(unit));
  const incomplete = [...open, ...open.flatMap((unit) => waitsFor(unit, state))].find(
    (unit) => unit.provenOrder && uncovered(unit).length > 0,
  );
  if (incomplete) return uncoveredRefusal(incomplete, uncovered(incomplete));
  const [unit = named[0]] = open;
  const cause = unit ? `${unit.id} is ${statusOf(unit)}` : 'it has no units';
  return new Refusal('nothing-to-approve', `Nothing there waits for a yes: ${cause}.`, [
    (unit && nextStepFor(unit)) || 'muster status',
  ]);
}

/** The gate then judges the saved work again, which costs no attempt. */
async function grantExemptions(units: Unit[], shown: string | undefined, context: Context) {
  await context.write((state) =>
    units.map(({ id, request }) => {
      if (shown) itemNamed(id, state, shown);
      return pathsAllowed(id, { paths: request?.paths ?? [] });
    }),
  );
  return withSite(context, (site) => runUnits(site, { ids: units.map(({ id }) => id), land: false }));
}

async function approveWork(ids: string[], shown: string | undefined, context: Context) {
  const state = await context.read();
  const named = unitsNamed(ids, state);
  const units = unitsToDeliver(named, state);
  const asking = named.filter((unit) => unit.request && !isClosed(unit));
  if (units.length === 0 && asking.length > 0) return grantExemptions(asking, shown, context);
  const settled = named.filter(({ done, landing }) => done ?? landing);
  if (units.length === 0 && (settled.length < named.length || named.length === 0)) throw nothingToApprove(named, state);
  if (shown && units.length > 0 && shown !== shownDigest(units))
    throw new Refusal('changed-since-shown', 'The work is no longer what was shown, so nothing was approved.', [
      `muster proof ${ids[0]} --diff`,
      context.commandLine({ shown: undefined }),
    ]);

  await requireOwner(context);
  const lanes = [...new Map(units.map(({ brief, base = '' }) => [nameOf({ brief, base }), { brief, base }])).values()];
  return withSite(context, async (site) => {
    if (site.config.delivery.mode === 'pr') for (const { base } of lanes) await requirePullRequests(context, base);
    await context.write(approvalsOf(units));
    const works = openWorks(site, [...new Set([...units, ...settled].map(({ id }) => id))]);
    for (const lane of lanes) await deliver(works, lane, works.ids);
    return reportOn(works);
  });
}

export default defineCommand({
  input: {
    ids: texts('Briefs, units or other items of the inbox. A unit brings along the proven units that it comes after.'),
    shown: shownCode,
  },
  positionals: ['ids'],
  help: 'Proven work is delivered at once. Read it first with: muster proof <id> --diff',
  async run({ ids, shown }, context) {
    if (ids.length === 0) throw usageError('Name a brief, a unit or another item of the inbox.', ['muster inbox']);
    const state = await context.read();
    const others = ids.filter((id) => !isAboutWork(id, state));
    if (others.length === 0) return approveWork(ids, shown, context);
    if (others.length === ids.length) return decide(context, { ids, shown }, sayYes);
    throw usageError(`A yes to proven work is given by itself, and ${others[0]} asks something else.`, [
      context.commandLine({ ids: ids.filter((id) => !others.includes(id)) }),
      'muster inbox',
    ]);
  },
  quiet: (data) => !('decided' in data),
  show: (data) => ('decided' in data ? showDecided(data) : showRun(data)),
  exit: (data) => ('decided' in data ? EXIT.done : exitOfRun(data)),
});
