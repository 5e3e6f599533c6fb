import { profileFor } from '../agents/profiles.ts';
import { planRefusal } from '../domain/briefs/views.ts';
import { hasCommands } from '../domain/work/coverage.ts';
import { waitsFor } from '../domain/work/dependencies.ts';
import { UNITS, type Unit } from '../domain/work/model.ts';
import type { Reader } from '../ledger/reader.ts';
import { runsIn } from '../site/presence.ts';
import { reviewerRole } from './judgement.ts';
import { isHeldBy } from './leases.ts';
import { type Lane, nameOf } from './merging/lane.ts';
import { overlaps } from './overlap.ts';
import type { Phase, Slot } from './schedule.ts';
import { roleFor } from './turn.ts';
import type { Works } from './works.ts';

/** What only the run itself knows about its units. */
export interface Known {
  laneOf(unit: Unit): Lane;
  /** Set while a task is under way for the unit, or once the run has given it up. */
  phaseOf(id: string): Phase | undefined;
}

/** The run's open units as the scheduler sees them, with those outside it that they wait for or would collide with. */
export function slotsOf(works: Works, units: Unit[], state: Reader, known: Known): Slot[] {
  const { config, pauses, standards, id: run } = works;
  const inRun = new Set(units.map(({ id }) => id));
  const runs = runsIn(works.context.ledger.dir);

  function phaseOf(unit: Unit): Phase {
    const held = isHeldBy(run, unit);
    if (unit.block || unit.proposal) return 'finished';
    if (unit.provenOrder) return 'proven';
    if (unit.claim && !held) return runs.includes(unit.claim.run ?? '') ? 'elsewhere' : 'finished';
    if (!inRun.has(unit.id) || unit.ending || !hasCommands(unit) || (!held && planRefusal(state, unit)))
      return 'finished';
    return held && unit.proof?.config === standards ? 'queued' : 'waiting';
  }

  function pausedUntil(unit: Unit) {
    const role = unit.work?.judged === false && config.review ? reviewerRole(config) : roleFor(unit, works);
    return pauses.isAnyPaused() ? pauses.until(profileFor(config, role).name) : 0;
  }

  const toStart = units.filter((unit) => unit.touches.length > 0 && phaseOf(unit) === 'waiting');
  const rivals = runs
    .filter((other) => other !== run)
    .flatMap((other) => state.list<Unit>(UNITS.ofRun(other)))
    .filter((rival) => toStart.some(({ touches }) => overlaps(touches, rival.touches)));
  const all = new Map(
    [...units, ...units.flatMap((unit) => waitsFor(unit, state)), ...rivals].map((unit) => [unit.id, unit]),
  );
  return [...all.values()].map((unit) => {
    const { id, priority, order, touches } = unit;
    const phase = known.phaseOf(id) ?? phaseOf(unit);
    return {
      ...{ id, priority, order, touches, phase },
      after: waitsFor(unit, state).map((other) => other.id),
      held: isHeldBy(run, unit),
      lane: nameOf(known.laneOf(unit)),
      notBefore: phase === 'waiting' ? pausedUntil(unit) : 0,
    };
  });
}
