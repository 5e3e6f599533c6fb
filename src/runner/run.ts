import { deliveryApproved } from '../domain/delivery/events.ts';
import { find } from '../domain/kind.ts';
import { unitResumed } from '../domain/running/events.ts';
import { hasCommands } from '../domain/work/coverage.ts';
import { isClosed, UNIT, UNITS, type Unit } from '../domain/work/model.ts';
import { termsOf } from '../domain/work/terms.ts';
import { inspectCheckout } from '../host/git/checkout.ts';
import type { Reader } from '../ledger/reader.ts';
import type { Site } from '../site/site.ts';
import { noticeDeliveries } from './after-sync.ts';
import { attemptsLeft } from './budget.ts';
import { Builder } from './build.ts';
import { type BeforeDelivery, closeLane } from './delivery/close-lane.ts';
import { clearToBuild } from './go-ahead.ts';
import { type Lane, nameOf } from './merging/lane.ts';
import { preflight } from './preflight.ts';
import { reportOn } from './report.ts';
import { noticeReverts } from './reverts.ts';
import { buildersIn } from './trust.ts';
import { openWorks, type Works } from './works.ts';

export interface RunOptions {
  ids: string[];
  parallel?: number | undefined;
  /** The owner's yes, given ahead. */
  land: boolean;
  beforeDelivery?: BeforeDelivery;
}

/** A stopped unit that a new run picks up by itself: nothing about it waits on anyone. */
export function canGoOn(unit: Unit, state: Reader, { config, purse }: Pick<Works, 'config' | 'purse'>) {
  const { ending, request, block, proof, work } = unit;
  if (!ending || request || block || ending.terminal === 'FailedSafety' || ending.terminal === 'FailedSpecGap')
    return false;
  if (ending.terminal === 'FailedBudget' && purse.exhausted(unit, state)) return false;
  return !!proof || work?.judged === false || attemptsLeft(unit, config) > 0;
}

/** Work that has begun stays with the branch that it began for, whatever is checked out now. */
function lanesOf(branch: string, state: Reader) {
  const bases = new Map<string, string>();
  function baseOfBrief(brief: string) {
    const base =
      bases.get(brief) ??
      state.list<Unit>(UNITS.ofBrief(brief)).find((unit) => unit.base && !isClosed(unit))?.base ??
      branch;
    bases.set(brief, base);
    return base;
  }
  return ({ brief, base }: Unit): Lane => ({ brief, base: base ?? (brief ? baseOfBrief(brief) : branch) });
}

const isWorkable = (unit: Unit) => !isClosed(unit) && !unit.proposal && !unit.landing && hasCommands(unit);

async function signAhead({ context, ids, standards }: Works, laneOf: (unit: Unit) => Lane) {
  await context.write((state) =>
    ids
      .map((id) => find(state, UNIT, id))
      .filter(isWorkable)
      .flatMap((unit) => {
        const yes = { terms: termsOf(unit), base: laneOf(unit).base, config: standards };
        const { approval, proof } = unit;
        const given =
          approval?.terms === yes.terms &&
          approval.base === yes.base &&
          (approval.commit ? approval.commit === proof?.commit : approval.config === standards);
        return given ? [] : deliveryApproved(unit.id, yes);
      }),
  );
}

/** What has been proved and delivered so far. While this changes, another round may get further. */
const milestones = (ids: string[], state: Reader) =>
  ids
    .map((id) => find(state, UNIT, id))
    .map(({ done, provenOrder }) => (done ? 'done' : provenOrder))
    .join();

/** Builds, proves and, as far as the owner allows, delivers these units. Every one ends in a terminal state. */
export async function runUnits(site: Site, { ids, parallel, land, beforeDelivery }: RunOptions) {
  const { context, signal } = site;
  const works = openWorks(site, ids, parallel);
  const unitsIn = (state: Reader) => ids.map((id) => find(state, UNIT, id));
  // First, so that units which come after a merged pull request can start.
  const pushed = (await context.read()).list<Unit>(UNITS.withStatus('proven')).filter(({ landing }) => landing?.branch);
  await noticeDeliveries(context, pushed);
  const before = await context.read();
  const builds = unitsIn(before).some(
    (unit) => isWorkable(unit) && !unit.provenOrder && !unit.block && (!unit.ending || canGoOn(unit, before, works)),
  );
  const { branch } = builds ? await preflight(site, { land }) : await inspectCheckout(context.location.here);
  const unbuilt = unitsIn(await context.read()).filter((unit) => isWorkable(unit) && !unit.provenOrder);
  if (builds) await clearToBuild(context, unbuilt, buildersIn(site.config));
  await noticeReverts(context);
  const laneOf = lanesOf(branch, await context.read());
  if (land) await signAhead(works, laneOf);
  await context.record((state) =>
    unitsIn(state)
      .filter((unit) => isWorkable(unit) && canGoOn(unit, state, works))
      .map(({ id }) => unitResumed(id, { attempts: 0 })),
  );

  const builder = new Builder(works, laneOf);
  // A lane is put to the owner again only if it has changed.
  const closedAs = new Map<string, string>();
  try {
    for (let reached = ''; !signal.aborted; ) {
      await builder.build();
      const proven = unitsIn(await context.read()).filter(
        (unit) => unit.provenOrder && !isClosed(unit) && !unit.landing?.branch,
      );
      const built = milestones(ids, await context.read());
      if (signal.aborted || built === reached) break;
      for (const [name, lane] of new Map(proven.map(laneOf).map((lane) => [nameOf(lane), lane]))) {
        const members = proven
          .filter((unit) => nameOf(laneOf(unit)) === name)
          .map(({ provenOrder }) => provenOrder)
          .join();
        if (closedAs.get(name) !== members && (await closeLane(works, lane, beforeDelivery)))
          closedAs.set(name, members);
      }
      reached = built;
      if (milestones(ids, await context.read()) === built) break;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return reportOn(works, builder.stops);
}
