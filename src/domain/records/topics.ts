import type { Topic } from '../define.ts';
import { guidelineTopic } from './guidelines/events.ts';
import { CONVENTION, DECISION } from './guidelines/model.ts';

export const recordTopics: Topic[] = [guidelineTopic(DECISION), guidelineTopic(CONVENTION)];
