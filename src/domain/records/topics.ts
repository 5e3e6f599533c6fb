import type { Topic } from '../define.ts';

export const recordTopics: Topic[] = [];
