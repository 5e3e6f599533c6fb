import type { Topic } from '../define.ts';

export const briefTopics: Topic[] = [];
