import type { Topic } from '../define.ts';
import { documentTopic } from './documents/events.ts';
import { lessonTopic } from './lessons/events.ts';
import { sentWordsTopic } from './lessons/rules.ts';
import { outcomeTopic } from './outcome/events.ts';
import { questionTopic } from './questions/events.ts';
import { trustTopic } from './trust/events.ts';
import { goAheadTopic } from './trust/go-ahead.ts';

export const ownerTopics: Topic[] = [
  outcomeTopic,
  trustTopic,
  goAheadTopic,
  questionTopic,
  lessonTopic,
  sentWordsTopic,
  documentTopic,
];
