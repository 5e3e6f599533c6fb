import * as v from 'valibot';
import { Refusal } from '../../../kernel/refusal.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { Tag } from '../../../ledger/rules.ts';
import { defineChange, defineCreation, type Topic } from '../../define.ts';
import { line, listOf, name, prose } from '../../fields.ts';
import { find, orderOf, stampOf } from '../../kind.ts';
import { checkDeclarations } from '../../work/criteria-events.ts';
import { defineRetirement, requireNotRetired } from '../retirement.ts';
import { MILESTONE, MILESTONES, type Milestone, OBJECTIVE, OBJECTIVES, type Objective } from './model.ts';

export const objectiveAdded = defineCreation({
  type: 'objective.added',
  on: OBJECTIVE,
  data: v.object({ outcome: line, why: v.optional(prose) }),
  create: ({ outcome, why }, event): Objective => ({ id: event.subject, outcome, why, order: orderOf(event) }),
  says: ({ outcome }) => `added the objective "${oneLine(outcome)}"`,
});

const exitCriterion = v.object({ id: name, text: line });
const checkExits = (criteria: { id: string; text: string }[]) =>
  checkDeclarations(criteria.map(({ id, text }) => ({ id, text, commands: [] })));

export const milestoneAdded = defineCreation({
  type: 'milestone.added',
  on: MILESTONE,
  data: v.object({ outcome: line, objective: v.optional(name), criteria: listOf(exitCriterion) }),
  check({ objective, criteria }, { view }) {
    if (objective) requireNotRetired(find(view, OBJECTIVE, objective));
    checkExits(criteria);
  },
  create: ({ outcome, objective, criteria }, event): Milestone => ({
    id: event.subject,
    outcome,
    objective,
    criteria: criteria.map(({ id, text }) => ({ id, text })),
    order: orderOf(event),
  }),
  says: ({ outcome }) => `added the milestone "${oneLine(outcome)}"`,
});

export const exitCriterionAdded = defineChange({
  type: 'milestone.criterion-added',
  on: MILESTONE,
  data: exitCriterion,
  check(milestone, criterion) {
    requireNotRetired(milestone);
    checkExits([...milestone.criteria, criterion]);
  },
  evolve: (milestone, { id, text }) => ({ ...milestone, criteria: [...milestone.criteria, { id, text }] }),
  says: ({ text }) => `declared the exit criterion "${oneLine(text)}"`,
});

export const exitCriterionCovered = defineChange({
  type: 'milestone.covered',
  on: MILESTONE,
  data: v.object({ criterion: name, why: prose }),
  check(milestone, data) {
    requireNotRetired(milestone);
    const criterion = milestone.criteria.find(({ id }) => id === data.criterion);
    if (!criterion)
      throw new Refusal('no-criterion', `${milestone.id} has no exit criterion ${data.criterion}.`, [
        `muster milestone show ${milestone.id}`,
      ]);
    if (criterion.cover)
      throw new Refusal('already-covered', `It is covered already: ${oneLine(criterion.text)}`, [
        `muster undo ${criterion.cover.event}`,
      ]);
  },
  evolve: (milestone, { criterion, why }, event) => ({
    ...milestone,
    criteria: milestone.criteria.map((one) =>
      one.id === criterion ? { ...one, cover: { ...stampOf(event), why } } : one,
    ),
  }),
  says: ({ why }) => `covered an exit criterion: ${oneLine(why)}`,
});

const objectiveRetired = defineRetirement(OBJECTIVE);
const milestoneRetired = defineRetirement(MILESTONE);

export const objectiveTopic: Topic<Objective> = {
  kind: OBJECTIVE,
  events: [objectiveAdded, objectiveRetired],
  tags: ({ order, retired }) =>
    [OBJECTIVES.all, ...(retired ? [] : [OBJECTIVES.kept])].map((list): Tag => [list, order]),
  text: ({ outcome, why, retired }) => ({ title: outcome, body: [why, retired?.why].filter(Boolean).join('\n') }),
};

export const milestoneTopic: Topic<Milestone> = {
  kind: MILESTONE,
  events: [milestoneAdded, exitCriterionAdded, exitCriterionCovered, milestoneRetired],
  tags: ({ order, retired, objective }) =>
    [MILESTONES.all, ...(retired ? [] : [MILESTONES.kept, ...(objective ? [MILESTONES.of(objective)] : [])])].map(
      (list): Tag => [list, order],
    ),
  text: ({ outcome, criteria, retired }) => ({
    title: outcome,
    body: [...criteria.flatMap(({ text, cover }) => [text, cover?.why]), retired?.why].filter(Boolean).join('\n'),
  }),
};
