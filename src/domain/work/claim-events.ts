import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Event } from '../../ledger/event.ts';
import type { View } from '../../ledger/rules.ts';
import { planRefusal } from '../briefs/views.ts';
import { defineChange } from '../define.ts';
import { branch, name, objectId, prose, whole } from '../fields.ts';
import { describeWriter, stampOf } from '../kind.ts';
import { requireMayRun } from '../owner/trust/go-ahead.ts';
import { widestProfile } from '../owner/trust/model.ts';
import { hasCommands, uncovered, uncoveredRefusal } from './coverage.ts';
import { waitsFor } from './dependencies.ts';
import { type Claim, UNIT, type Unit } from './model.ts';
import { withReport } from './reports.ts';
import { requireWorkable } from './terms.ts';

function heldRefusal({ id }: Unit, claim: Claim) {
  if (claim.run)
    return new Refusal('claimed', `A muster run has ${id}, since ${claim.at}.`, ['muster status', `muster stop ${id}`]);
  return new Refusal('claimed', `${describeWriter(claim)} has ${id}, since ${claim.at}.`, [
    'muster work list --ready',
    `muster work start ${id} --take`,
  ]);
}

/** The fence for what a run writes. */
export function requireClaim(unit: Unit, claim: string) {
  if (unit.claim?.id !== claim)
    throw new Refusal('claim-lost', `The claim on ${unit.id} has passed on.`, [`muster work show ${unit.id}`]);
}

/** The fence for work by hand: the same writer in the same clone. */
export function requireHolder(unit: Unit, writer: Pick<Event, 'actor' | 'stream'>) {
  const { claim } = unit;
  if (claim && (claim.run || claim.actor !== writer.actor || claim.stream !== writer.stream))
    throw heldRefusal(unit, claim);
}

function requireNoWait(unit: Unit, view: View, suffices: (other: Unit) => boolean = () => false) {
  const waits = waitsFor(unit, view).filter((other) => !suffices(other));
  if (waits[0])
    throw new Refusal('waiting', `${unit.id} comes after ${waits.map(({ id }) => id).join(', ')}, not done yet.`, [
      `muster work show ${waits[0].id}`,
      'muster work list --ready',
    ]);
}

export const unitClaimed = defineChange({
  type: 'work.claimed',
  on: UNIT,
  data: v.object({
    claim: name,
    base: v.optional(branch),
    from: v.optional(objectId),
    run: v.optional(name),
    until: v.optional(whole),
  }),
  check(unit, { run }, { view }) {
    requireWorkable(unit);
    if (unit.claim) throw heldRefusal(unit, unit.claim);
    if (unit.provenOrder)
      throw new Refusal('proven', `${unit.id} is proven and waits for delivery.`, [`muster approve ${unit.id}`]);
    if (unit.ending?.terminal === 'FailedSafety')
      throw new Refusal('safety-stop', `${unit.id} broke policy, and only the owner can reopen it.`, [
        `muster resume ${unit.id}`,
      ]);
    const unplanned = planRefusal(view, unit);
    if (unplanned) throw unplanned;
    // A claim does not name a run's agent, whose own level is checked as each attempt starts.
    requireMayRun(unit, view, run ? widestProfile(view) : undefined);
    // A run starts a unit on top of the proven units of its lane; someone working by hand does not have those.
    requireNoWait(unit, view, (other) => !!run && !!other.provenOrder && other.brief === unit.brief);
  },
  evolve: (unit, { claim, base, from, run, until }, event) => ({
    ...unit,
    claim: { ...stampOf(event), id: claim, stream: event.stream, from, run, until },
    base: base ?? unit.base,
    startedFrom: from,
    builder: run ? unit.builder : undefined,
    begun: true,
    ending: undefined,
  }),
  says: ({ run }) => (run ? 'took it for a run' : 'started it'),
});

export const claimRenewed = defineChange({
  type: 'work.renewed',
  on: UNIT,
  data: v.object({ claim: name, until: whole }),
  permanent: 'It only keeps a lease alive.',
  check: (unit, { claim }) => requireClaim(unit, claim),
  evolve: (unit, { until }) => ({ ...unit, claim: unit.claim && { ...unit.claim, until } }),
  says: () => 'renewed its lease',
});

export const claimReleased = defineChange({
  type: 'work.released',
  on: UNIT,
  data: v.object({ claim: name, why: prose }),
  check: (unit, { claim }) => requireClaim(unit, claim),
  evolve: (unit) => ({ ...unit, claim: undefined }),
  says: ({ why }) => `released it: ${oneLine(why)}`,
});

/** The end of a unit that has nothing to run, such as research or a decision. It counts as unproven. */
export const unitFinished = defineChange({
  type: 'work.finished',
  on: UNIT,
  data: v.object({ report: prose }),
  prevails: true,
  check(unit, _, { event, view }) {
    requireWorkable(unit);
    requireHolder(unit, event);
    if (!unit.claim) requireMayRun(unit, view);
    requireNoWait(unit, view);
    if (hasCommands(unit) || uncovered(unit).length > 0) throw uncoveredRefusal(unit, uncovered(unit));
  },
  evolve: (unit, { report }, event) => withReport({ ...closed(unit), done: stampOf(event) }, report, stampOf(event)),
  says: ({ report }) => `finished it, unproven: ${oneLine(report)}`,
});

/** Clears what a done unit cannot have, also when its end prevailed over a late block or retirement. */
export const closed = (unit: Unit): Unit => ({
  ...unit,
  criteria: unit.criteria.map((criterion) => ({ ...criterion, block: undefined })),
  proposal: undefined,
  retired: undefined,
  block: undefined,
  claim: undefined,
  landing: undefined,
  droppedLanding: undefined,
  held: undefined,
  request: undefined,
  findings: undefined,
  ending: undefined,
});
