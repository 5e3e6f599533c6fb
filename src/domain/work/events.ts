import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import { NO_SPEND } from '../../kernel/spend.ts';
import { oneLine } from '../../kernel/text.ts';
import type { View } from '../../ledger/rules.ts';
import { defineChange, defineCreation } from '../define.ts';
import { line, listOf, name, prose, whole } from '../fields.ts';
import { find, orderOf, stampOf } from '../kind.ts';
import { requireUnanswered } from '../owner/questions/events.ts';
import { describeCriterion, withCriterion } from './coverage.ts';
import { checkDeclarations, declaration, declare, declared } from './criteria-events.ts';
import { refuseCycle } from './dependencies.ts';
import { BLOCK_KINDS, BRIEF_OF_UNIT, DEFAULT_PRIORITY, MILESTONE_OF_UNIT, UNIT, type Unit } from './model.ts';
import { withReport } from './reports.ts';
import { requireOpen } from './terms.ts';

const priority = v.pipe(whole, v.maxValue(999));

function checkLinks(
  { after = [], milestone, brief }: { after?: string[]; milestone?: string; brief?: string },
  view: View,
) {
  for (const id of after) find(view, UNIT, id);
  if (milestone) find(view, MILESTONE_OF_UNIT, milestone);
  if (brief) find(view, BRIEF_OF_UNIT, brief);
}

export const unitAdded = defineCreation({
  type: 'work.added',
  on: UNIT,
  data: v.object({
    outcome: line,
    notes: v.optional(prose),
    criteria: listOf(declaration),
    after: v.optional(listOf(name)),
    touches: v.optional(listOf(line)),
    mayChange: v.optional(listOf(line)),
    priority: v.optional(priority),
    milestone: v.optional(name),
    brief: v.optional(name),
    layer: v.optional(line),
    key: v.optional(line),
    proposal: v.optional(v.object({ why: v.optional(prose) })),
  }),
  check(data, { view }) {
    checkDeclarations(data.criteria);
    checkLinks(data, view);
  },
  create: (data, event): Unit => ({
    id: event.subject,
    outcome: data.outcome,
    notes: data.notes,
    criteria: data.criteria.map((criterion) => declare(criterion, event)),
    after: [...new Set(data.after)],
    touches: data.touches ?? [],
    mayChange: data.mayChange ?? [],
    allowed: [],
    priority: data.priority ?? DEFAULT_PRIORITY,
    milestone: data.milestone,
    brief: data.brief,
    layer: data.layer,
    key: data.key,
    proposal: data.proposal && { why: data.proposal.why },
    added: stampOf(event),
    order: orderOf(event),
    attempts: 0,
    granted: 0,
    spend: NO_SPEND,
    busy: [],
  }),
  says: ({ outcome, proposal }) => `${proposal ? 'proposed' : 'added'} "${oneLine(outcome)}"`,
});

export function requireProposal(unit: Unit) {
  requireOpen(unit);
  if (!unit.proposal)
    throw new Refusal('not-proposed', `${unit.id} is accepted already.`, [`muster work show ${unit.id}`]);
}

export const unitAccepted = defineChange({
  type: 'work.accepted',
  on: UNIT,
  data: v.object({}),
  check: requireProposal,
  evolve: (unit) => ({ ...unit, proposal: undefined }),
  says: () => 'accepted the proposal',
});

export const unitRetired = defineChange({
  type: 'work.retired',
  on: UNIT,
  data: v.object({ why: prose }),
  // A pull request may stay open for ever, unlike a move of the base.
  check: (unit) => requireOpen(unit.landing?.branch ? { ...unit, landing: undefined } : unit),
  evolve: (unit, { why }, event) => ({ ...unit, retired: { ...stampOf(event), why }, claim: undefined }),
  says: ({ why }) => `retired it: ${oneLine(why)}`,
});

export const unitLinked = defineChange({
  type: 'work.linked',
  on: UNIT,
  data: v.object({ after: listOf(name), milestone: v.optional(name), priority: v.optional(priority) }),
  check(unit, data, { view }) {
    if (data.after.length > 0) requireOpen(unit);
    checkLinks(data, view);
    for (const id of data.after) refuseCycle(unit.id, id, view);
  },
  evolve: (unit, data) => ({
    ...unit,
    after: [...new Set([...unit.after, ...data.after])],
    milestone: data.milestone ?? unit.milestone,
    priority: data.priority ?? unit.priority,
  }),
  says: ({ after, milestone, priority }) =>
    `put it ${[after.length > 0 && `after ${after.join(', ')}`, milestone && `under ${milestone}`, priority !== undefined && `at priority ${priority}`].filter(Boolean).join(' and ')}`,
});

export const unitReported = defineChange({
  type: 'work.reported',
  on: UNIT,
  data: v.object({ text: prose }),
  evolve: (unit, { text }, event) => withReport(unit, text, stampOf(event)),
  says: ({ text }) => `reported: ${oneLine(text)}`,
});

export const unitBlocked = defineChange({
  type: 'work.blocked',
  on: UNIT,
  data: v.object({ on: v.picklist(BLOCK_KINDS), why: v.optional(prose), criterion: v.optional(name) }),
  check(unit, data, { view }) {
    requireOpen(unit);
    if (data.on === 'decision') requireUnanswered(data.why, view);
    const criterion = data.criterion ? declared(unit, data.criterion) : undefined;
    if (criterion?.cover)
      throw new Refusal(
        'already-covered',
        `It is covered, so it waits on nothing: ${describeCriterion(unit, criterion)}`,
        [`muster undo ${criterion.cover.event}`],
      );
  },
  evolve(unit, { on, why, criterion }, event) {
    const block = { ...stampOf(event), on, why };
    // Muster cannot tell whether the answer will be a no, so lifting the block must not deliver the work.
    const held = on === 'decision' && unit.provenOrder ? { ...unit, withdrawn: true, approval: undefined } : unit;
    return criterion ? withCriterion(held, criterion, { block }) : { ...held, block };
  },
  says: ({ on, why, criterion }) =>
    `blocked ${criterion ? 'a criterion' : 'it'} on ${on}${why ? `: ${oneLine(why)}` : ''}`,
});

export const unitUnblocked = defineChange({
  type: 'work.unblocked',
  on: UNIT,
  data: v.object({ criterion: v.optional(name), why: v.optional(prose) }),
  check(unit, { criterion }) {
    requireOpen(unit);
    if (criterion ? declared(unit, criterion).block : unit.block) return;
    const waiting = unit.criteria.findIndex(({ block }) => block) + 1;
    throw new Refusal('not-blocked', `${criterion ? 'That criterion' : unit.id} is not blocked.`, [
      waiting ? `muster work unblock ${unit.id} --criterion c${waiting}` : `muster work show ${unit.id}`,
    ]);
  },
  evolve(unit, { criterion, why }, event) {
    const answered = why ? withReport(unit, why, stampOf(event)) : unit;
    if (criterion) return withCriterion(answered, criterion, { block: undefined });
    return {
      ...answered,
      block: undefined,
      ending: unit.ending?.terminal === 'FailedBlocked' ? undefined : unit.ending,
    };
  },
  says: ({ criterion, why }) => `unblocked ${criterion ? 'a criterion' : 'it'}${why ? `: ${oneLine(why)}` : ''}`,
});
