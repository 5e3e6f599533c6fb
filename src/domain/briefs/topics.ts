import type { Tag } from '../../ledger/rules.ts';
import type { Topic } from '../define.ts';
import { needing } from '../records/artifacts/model.ts';
import { BRIEF, BRIEFS, type Brief } from './model.ts';
import {
  briefAudited,
  briefClosed,
  briefPlanned,
  briefScored,
  briefSpent,
  postsDrafted,
  scoreForced,
} from './plan-events.ts';
import { assetAttached, briefAdded, briefIdeated, briefRevised, flagAnswered } from './text-events.ts';

const briefTopic: Topic<Brief> = {
  kind: BRIEF,
  events: [
    ...[briefAdded, briefRevised, assetAttached, briefIdeated, flagAnswered],
    ...[briefPlanned, briefScored, scoreForced, briefAudited, briefClosed, postsDrafted, briefSpent],
  ],
  tags: ({ order, digest, assets }) => [
    ...[...new Set(assets.map((asset) => asset.digest))].map((stored): Tag => [needing(stored), order]),
    [BRIEFS.all, order],
    [BRIEFS.withDigest(digest), order],
  ],
  text: ({ title, text, answers }) => ({ title, body: [text, ...answers.map((answer) => answer.text)].join('\n') }),
};

export const briefTopics: Topic[] = [briefTopic];
