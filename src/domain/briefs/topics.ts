import type { Tag } from '../../ledger/rules.ts';
import type { Topic } from '../define.ts';
import { briefInboxTags, followersOfBrief } from '../owner/brief-delivery.ts';
import { needing } from '../records/artifacts/model.ts';
import { spenderTags } from '../spenders.ts';
import { UNITS } from '../work/model.ts';
import { BRIEF, BRIEFS, type Brief, stageOf } from './model.ts';
import {
  briefAudited,
  briefClosed,
  briefPlanned,
  briefScored,
  briefSpent,
  postsDrafted,
  scoreForced,
} from './plan-events.ts';
import { assetAttached, briefAdded, briefDropped, briefIdeated, briefRevised, flagAnswered } from './text-events.ts';

/** In these stages a brief has no ready unit and no row in the inbox to speak for it. */
const UNBEGUN = ['unplanned', 'planned', 'scored'];

const briefTopic: Topic<Brief> = {
  kind: BRIEF,
  events: [
    ...[briefAdded, briefRevised, briefDropped, assetAttached, briefIdeated, flagAnswered],
    ...[briefPlanned, briefScored, scoreForced, briefAudited, briefClosed, postsDrafted, briefSpent],
  ],
  tags: (brief, view) => [
    ...briefInboxTags(brief, view),
    ...[...new Set(brief.assets.map((asset) => asset.digest))].map((stored): Tag => [needing(stored), brief.order]),
    ...spenderTags(brief.spend, brief.added.at),
    [BRIEFS.all, brief.order],
    ...(UNBEGUN.includes(stageOf(brief, view)) ? [[BRIEFS.unbegun, brief.order] as Tag] : []),
    [BRIEFS.withDigest(brief.digest), brief.order],
  ],
  // Whether its units are ready turns on its plan.
  affected: (before, after) => [
    ...followersOfBrief(before, after),
    ...(before &&
    (before.plan?.number !== after?.plan?.number || before.basis !== after?.basis || !before.audit !== !after?.audit)
      ? [UNITS.ofBrief(before.id)]
      : []),
  ],
  text: ({ title, text, answers }) => ({ title, body: [text, ...answers.map((answer) => answer.text)].join('\n') }),
};

export const briefTopics: Topic[] = [briefTopic];
