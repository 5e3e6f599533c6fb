import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import { describeSpend, totalSpend } from '../../kernel/spend.ts';
import { count, oneLine } from '../../kernel/text.ts';
import { defineChange } from '../define.ts';
import { line, listOf, name, objectId, prose, spend, whole } from '../fields.ts';
import { requireMayRun } from '../owner/trust/go-ahead.ts';
import { publicKey } from '../project/events.ts';
import { requireClaim } from '../work/claim-events.ts';
import { TERMINALS, UNIT, type Unit } from '../work/model.ts';
import { FLEET_JOBS } from '../work/place.ts';
import { requireOpen, requireWorkable } from '../work/terms.ts';

export const KEPT_FOR_GOOD = 'What was tried, spent or refused stays on the record.';

export const attemptStarted = defineChange({
  type: 'attempt.started',
  on: UNIT,
  data: v.object({
    claim: name,
    agent: line,
    definition: v.optional(name),
    parent: objectId,
    lessons: v.optional(listOf(name)),
  }),
  authority: 'machine',
  permanent: KEPT_FOR_GOOD,
  check(unit, { claim, agent, definition }, { view }) {
    requireWorkable(unit);
    requireClaim(unit, claim);
    requireMayRun(unit, view, definition ? { name: agent, definition } : undefined);
  },
  evolve: (unit, { claim, agent, definition, lessons }, { sig }) => ({
    ...unit,
    attempts: unit.attempts + 1,
    agent,
    builder: definition ? { name: agent, definition, machine: sig?.key } : undefined,
    lessons: lessons ? [...new Set([...(unit.lessons ?? []), ...lessons])] : unit.lessons,
    openAttempt: { claim, run: unit.claim?.run },
    resumeAt: undefined,
    proof: undefined,
  }),
  says: ({ agent }) => `started an attempt with ${agent}`,
});

/** A machine of the run's fleet has taken a job for it. */
export const unitPlaced = defineChange({
  type: 'work.placed',
  on: UNIT,
  data: v.object({ claim: name, machine: publicKey, name: line, doing: v.picklist(FLEET_JOBS) }),
  authority: 'machine',
  permanent: KEPT_FOR_GOOD,
  check: (unit, { claim }) => requireClaim(unit, claim),
  evolve: (unit, { machine, name, doing }) => ({
    ...unit,
    claim: unit.claim && { ...unit.claim, place: { machine, name, doing } },
  }),
  says: ({ name, doing }) => `handed its ${doing} to ${name}`,
});

export const unplaced = ({ claim }: Unit) => claim && { ...claim, place: undefined };

export const attemptEnded = defineChange({
  type: 'attempt.ended',
  on: UNIT,
  data: v.object({
    claim: name,
    ending: name,
    work: v.optional(v.object({ parent: objectId, commit: objectId })),
    summary: v.optional(prose),
    /** The agent was not to blame, as with a usage limit, so the attempt is given back. */
    free: v.optional(v.boolean()),
    /** What it left is for the next attempt, not for the gate. */
    unfinished: v.optional(v.boolean()),
    resumeAt: v.optional(whole),
    /** Kept until the gate has seen them, so that a kill in between hides nothing. */
    blockedCommands: v.optional(v.array(v.string())),
  }),
  authority: 'machine',
  permanent: KEPT_FOR_GOOD,
  check(unit, { claim }) {
    if (unit.openAttempt?.claim !== claim) throw new Refusal('claim-lost', `${unit.id} has no such attempt under way.`);
  },
  evolve: (unit, { work, free, unfinished, resumeAt, blockedCommands }) => ({
    ...unit,
    attempts: Math.max(0, unit.attempts - (free ? 1 : 0)),
    openAttempt: undefined,
    claim: unplaced(unit),
    resumeAt,
    blockedCommands: blockedCommands?.length ? blockedCommands : unit.blockedCommands,
    work: work ? { parent: work.parent, commit: work.commit, judged: !!unfinished } : unit.work,
  }),
  says: ({ ending, summary }) => `ended the attempt (${ending})${summary ? `: ${oneLine(summary)}` : ''}`,
});

/** Needs no claim: money spent by a run that lost its unit is spent all the same. */
export const unitSpent = defineChange({
  type: 'work.spent',
  on: UNIT,
  data: v.object({ role: name, agent: line, spend, from: whole }),
  authority: 'machine',
  permanent: KEPT_FOR_GOOD,
  evolve: (unit, { spend, from }) => ({
    ...unit,
    spend: totalSpend([unit.spend, spend]),
    busy: [...unit.busy, [from, from + spend.ms] as [number, number]],
  }),
  says: ({ role, spend }) => `spent on the ${role}: ${describeSpend(spend)}`,
});

const ended = (unit: Unit, ending: Unit['ending']): Unit => ({ ...unit, ending, claim: undefined });

export const runEnded = defineChange({
  type: 'run.ended',
  on: UNIT,
  data: v.object({
    claim: v.optional(name),
    terminal: v.picklist(TERMINALS),
    reason: name,
    message: prose,
    request: v.optional(v.object({ paths: listOf(line), why: prose })),
  }),
  authority: 'machine',
  permanent: KEPT_FOR_GOOD,
  check(unit, { claim }) {
    requireOpen(unit);
    if (claim || unit.claim) requireClaim(unit, claim ?? '');
  },
  evolve: (unit, { terminal, reason, message, request }) => ({
    ...ended(unit, { terminal, reason, message }),
    request,
  }),
  says: ({ terminal, reason }) => `ended its run: ${terminal} (${reason})`,
});

/** Stopping needs no key. The run that holds the unit sees its claim go, saves the work and ends its agent. */
export const unitStopped = defineChange({
  type: 'work.stopped',
  on: UNIT,
  data: v.object({ why: v.optional(prose) }),
  permanent: 'Use "muster resume" to go on.',
  check(unit) {
    requireOpen(unit);
    if (unit.provenOrder)
      throw new Refusal('proven', `${unit.id} is proven; nothing is running for it.`, [
        `muster reject ${unit.id} --why "<reason>"`,
      ]);
  },
  evolve: (unit, { why }, { actor }) =>
    unit.ending?.terminal === 'FailedSafety'
      ? unit
      : ended(unit, { terminal: 'AbortedByHuman', reason: 'stopped', message: why ?? `Stopped by ${actor}.` }),
  says: ({ why }) => `stopped it${why ? `: ${oneLine(why)}` : ''}`,
});

export const unitResumed = defineChange({
  type: 'work.resumed',
  on: UNIT,
  data: v.object({ attempts: v.pipe(whole, v.maxValue(100)) }),
  authority: (unit, { attempts }) => (attempts > 0 || unit.ending?.terminal === 'FailedSafety' ? 'owner' : 'anyone'),
  check: requireOpen,
  evolve: (unit, { attempts }) => ({
    ...unit,
    granted: unit.granted + attempts,
    ending: undefined,
    request: undefined,
  }),
  says: ({ attempts }) => `reopened it${attempts > 0 ? ` with ${count(attempts, 'more attempt')}` : ''}`,
});
