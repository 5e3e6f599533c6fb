import type { Tag, View } from '../ledger/rules.ts';
import { planRefusal } from './briefs/views.ts';
import type { Topic } from './define.ts';
import * as delivery from './delivery/events.ts';
import { followersOfUnit, ownAsksOf } from './owner/brief-delivery.ts';
import { LESSONS } from './owner/lessons/model.ts';
import { questionId } from './owner/questions/events.ts';
import { QUESTIONS } from './owner/questions/model.ts';
import { unitReverted } from './owner/trust/events.ts';
import { deliveryTags } from './owner/trust/wins.ts';
import { openDecisions } from './owner/unit-asks.ts';
import { gateRan, mergeFailed, proofSuspended, unitProven } from './proof/events.ts';
import {
  attemptEnded,
  attemptStarted,
  runEnded,
  unitPlaced,
  unitResumed,
  unitSpent,
  unitStopped,
} from './running/events.ts';
import { spenderTags } from './spenders.ts';
import { claimReleased, claimRenewed, unitClaimed, unitFinished } from './work/claim-events.ts';
import { criterionAdded, criterionChanged, criterionCovered, pathsAllowed } from './work/criteria-events.ts';
import { waitsFor } from './work/dependencies.ts';
import {
  unitAccepted,
  unitAdded,
  unitBlocked,
  unitLinked,
  unitReported,
  unitRetired,
  unitUnblocked,
} from './work/events.ts';
import { isClosed, statusOf, UNIT, UNITS, type Unit, WAITING } from './work/model.ts';

function tags(unit: Unit, view: View): Tag[] {
  const status = statusOf(unit);
  const byPriority = `${String(unit.priority).padStart(3, '0')}${unit.order}`;
  const lists = [
    ...(isClosed(unit) ? [] : [UNITS.open]),
    ...(status === 'next' && waitsFor(unit, view).length === 0 && !planRefusal(view, unit) ? [UNITS.ready] : []),
    ...unit.after.map(UNITS.after),
    ...(unit.lessons ?? []).map(LESSONS.given),
    ...new Set(isClosed(unit) ? [] : openDecisions(unit).map(({ text }) => QUESTIONS.blocking(questionId(text)))),
    ...(unit.milestone ? [UNITS.under(unit.milestone)] : []),
    ...(unit.brief ? [UNITS.ofBrief(unit.brief)] : []),
    ...[unit.claim?.run, unit.openAttempt?.run].flatMap((run) => (run ? UNITS.ofRun(run) : [])),
    ...(unit.key && !unit.brief ? [UNITS.withKey(unit.key)] : []),
  ];
  return [
    [UNITS.all, unit.order],
    [UNITS.withStatus(status), (unit.done ?? unit.retired)?.at ?? byPriority],
    ...lists.map((list): Tag => [list, byPriority]),
    ...deliveryTags(unit),
    ...spenderTags(unit.spend, unit.busy.at(-1)?.[1] ?? unit.added.at),
    ...ownAsksOf(unit, view).map((ask): Tag => [WAITING, `${byPriority} ${ask}`]),
  ];
}

export const unitTopic: Topic<Unit> = {
  kind: UNIT,
  events: [
    ...[unitAdded, unitAccepted, unitRetired, unitLinked, unitReported, unitBlocked, unitUnblocked],
    ...[criterionAdded, criterionChanged, criterionCovered, pathsAllowed],
    ...[unitClaimed, claimRenewed, claimReleased, unitFinished],
    ...[attemptStarted, unitPlaced, attemptEnded, unitSpent, runEnded, unitStopped, unitResumed],
    ...[gateRan, unitProven, mergeFailed, proofSuspended],
    ...Object.values(delivery),
    unitReverted,
  ],
  tags,
  affected: (before, after) => [
    ...(before && (!after || isClosed(before) !== isClosed(after)) ? [UNITS.after(before.id)] : []),
    ...followersOfUnit(before, after),
  ],
  text: ({ outcome, notes, criteria, report, earlierReports = [], block, retired, proposal, key }) => ({
    title: outcome,
    body: [
      key,
      notes,
      ...criteria.flatMap(({ text, verify, cover, block }) => [text, verify, cover?.why, block?.why]),
      report?.text,
      ...earlierReports,
      block?.why,
      retired?.why,
      proposal?.why,
    ]
      .filter(Boolean)
      .join('\n'),
  }),
};
