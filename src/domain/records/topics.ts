import type { Topic } from '../define.ts';
import { artifactTopic } from './artifacts/events.ts';
import { milestoneTopic, objectiveTopic } from './goals/events.ts';
import { guidelineTopic } from './guidelines/events.ts';
import { CONVENTION, DECISION } from './guidelines/model.ts';
import { runbookTopic, walkTopic } from './runbooks/events.ts';

export const recordTopics: Topic[] = [
  guidelineTopic(DECISION),
  guidelineTopic(CONVENTION),
  objectiveTopic,
  milestoneTopic,
  runbookTopic,
  walkTopic,
  artifactTopic,
];
