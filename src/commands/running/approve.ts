import { uncovered, uncoveredRefusal } from '../../domain/work/coverage.ts';
import { pathsAllowed } from '../../domain/work/criteria-events.ts';
import { waitsFor } from '../../domain/work/dependencies.ts';
import { isClosed, statusOf, type Unit } from '../../domain/work/model.ts';
import { nextStepFor } from '../../domain/work/next-step.ts';
import { Refusal, usageError } from '../../kernel/refusal.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { Context } from '../../project/context.ts';
import { requireOwner } from '../../project/owner-key.ts';
import { approvalsOf, shownDigest } from '../../runner/delivery/approval.ts';
import { deliver, deliverable } from '../../runner/delivery/deliver.ts';
import { nameOf } from '../../runner/merging/lane.ts';
import { requirePullRequests } from '../../runner/pull-request/upstream.ts';
import { exitOfRun, reportOn, showRun } from '../../runner/report.ts';
import { runUnits } from '../../runner/run.ts';
import { openWorks } from '../../runner/works.ts';
import { withSite } from '../../site/site.ts';
import { defineCommand } from '../command.ts';
import { optionalText, texts } from '../inputs.ts';
import { unitsNamed } from './units-named.ts';

/** The proven units among these, with those that they stand on, lane by lane. */
function lanesToDeliver(named: Unit[], state: Reader) {
  const wanted = new Map(named.filter((unit) => unit.provenOrder && !isClosed(unit)).map((unit) => [unit.id, unit]));
  for (const unit of wanted.values()) for (const earlier of waitsFor(unit, state)) wanted.set(earlier.id, earlier);
  const lanes = new Map([...wanted.values()].map(({ brief, base = '' }) => [nameOf({ brief, base }), { brief, base }]));
  return [...lanes.values()].map((lane) => ({ lane, units: deliverable(lane, state, ({ id }) => wanted.has(id)) }));
}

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
async function grantExemptions(units: Unit[], context: Context) {
  await context.write(units.map(({ id, request }) => pathsAllowed(id, { paths: request?.paths ?? [] })));
  return withSite(context, (site) => runUnits(site, { ids: units.map(({ id }) => id), land: false }));
}

export default defineCommand({
  input: {
    ids: texts('Briefs or units. A unit brings along the proven units that it comes after.'),
    shown: optionalText(
      'The code that Muster printed with its question. The yes is refused if the work has changed since.',
    ),
  },
  positionals: ['ids'],
  quiet: true,
  help: 'For a unit that asks to change existing tests, this allows that instead. Read first with: muster proof <id> --diff',
  async run({ ids, shown }, context) {
    if (ids.length === 0) throw usageError('Name a brief or a unit.', ['muster status']);
    const state = await context.read();
    const named = unitsNamed(ids, state);
    const lanes = lanesToDeliver(named, state);
    const units = lanes.flatMap((lane) => lane.units);
    const asking = named.filter((unit) => unit.request && !isClosed(unit));
    if (units.length === 0 && asking.length > 0) return grantExemptions(asking, context);
    const settled = named.filter(({ done, landing }) => done ?? landing);
    if (units.length === 0 && (settled.length < named.length || named.length === 0))
      throw nothingToApprove(named, state);
    if (shown && units.length > 0 && shown !== shownDigest(units))
      throw new Refusal('changed-since-shown', 'The work is no longer what was shown, so nothing was approved.', [
        `muster proof ${ids[0]} --diff`,
        context.commandLine({ shown: undefined }),
      ]);

    await requireOwner(context);
    return withSite(context, async (site) => {
      if (site.config.delivery.mode === 'pr')
        for (const { lane } of lanes) await requirePullRequests(context, lane.base);
      await context.write(approvalsOf(units));
      const works = openWorks(site, [...new Set([...units, ...settled].map(({ id }) => id))]);
      for (const { lane } of lanes) await deliver(works, lane, works.ids);
      return reportOn(works);
    });
  },
  show: showRun,
  exit: exitOfRun,
});
