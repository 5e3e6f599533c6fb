import * as v from 'valibot';
import { Refusal } from '../../../kernel/refusal.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { Tag } from '../../../ledger/rules.ts';
import { defineChange, defineCreation, type Topic } from '../../define.ts';
import { line, listOf, name, prose, whole } from '../../fields.ts';
import { find, orderOf, stampOf } from '../../kind.ts';
import { UNIT } from '../../work/model.ts';
import { requireOpen } from '../../work/terms.ts';
import { defineRetirement, requireNotRetired } from '../retirement.ts';
import { RUNBOOK, RUNBOOKS, type Runbook, unitOfWalk, WALK, type Walk, walkView } from './model.ts';

export const runbookAdded = defineCreation({
  type: 'runbook.added',
  on: RUNBOOK,
  data: v.object({ name: line, stages: v.pipe(listOf(line), v.nonEmpty('must hold at least one stage')) }),
  create: ({ name, stages }, event): Runbook => ({ id: event.subject, name, stages, order: orderOf(event) }),
  says: ({ name }) => `added the runbook "${oneLine(name)}"`,
});

const runbookRetired = defineRetirement(RUNBOOK);

export const walkStarted = defineChange({
  type: 'walk.started',
  on: WALK,
  data: v.object({ runbook: name }),
  check(walk, { runbook }, { view }) {
    const unit = find(view, UNIT, unitOfWalk(walk.id));
    requireOpen(unit);
    requireNotRetired(find(view, RUNBOOK, runbook));
    const current = walkView(unit.id, view);
    if (current?.stage)
      throw new Refusal('walking', `${unit.id} is in "${oneLine(current.name)}", at ${oneLine(current.progress)}.`, [
        `muster runbook advance ${unit.id}`,
        `muster undo ${walk.started?.event}`,
      ]);
  },
  evolve: ({ id }, { runbook }, event) => ({ id, runbook, started: stampOf(event), passed: [] }),
  says: ({ runbook }) => `began the runbook ${runbook}`,
});

/** It names its stage, so that two writers who pass the same one do not pass two. */
export const stagePassed = defineChange({
  type: 'walk.passed',
  on: WALK,
  data: v.object({ stage: whole, note: v.optional(prose) }),
  check(walk, { stage }, { view }) {
    const unit = unitOfWalk(walk.id);
    const current = walkView(unit, view);
    if (!current)
      throw new Refusal('not-walking', `${unit} walks no runbook.`, [
        RUNBOOK.listedBy,
        `muster runbook start <runbook> --for ${unit}`,
      ]);
    if (!current.stage || stage !== walk.passed.length + 1)
      throw new Refusal('wrong-stage', `${unit} cannot pass stage ${stage} (${oneLine(current.progress)}).`, [
        `muster work show ${unit}`,
      ]);
  },
  evolve: (walk, { note }, event) => ({ ...walk, passed: [...walk.passed, { ...stampOf(event), note }] }),
  says: ({ stage, note }) => `passed stage ${stage}${note ? `: ${oneLine(note)}` : ''}`,
});

export const runbookTopic: Topic<Runbook> = {
  kind: RUNBOOK,
  events: [runbookAdded, runbookRetired],
  tags: ({ order, retired }) => [RUNBOOKS.all, ...(retired ? [] : [RUNBOOKS.kept])].map((list): Tag => [list, order]),
  text: ({ name, stages }) => ({ title: name, body: stages.join('\n') }),
};

export const walkTopic: Topic<Walk> = {
  kind: WALK,
  events: [walkStarted, stagePassed],
  tags: ({ runbook, started }) => (runbook && started ? [[RUNBOOKS.walks(runbook), started.at]] : []),
  text: ({ passed }) => ({ title: '', body: passed.flatMap(({ note }) => note ?? []).join('\n') }),
};
