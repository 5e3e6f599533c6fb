import type { Topic } from '../define.ts';

export const ownerTopics: Topic[] = [];
