import { briefTopics } from './briefs/topics.ts';
import type { Topic } from './define.ts';
import { prefixOf } from './kind.ts';
import { ownerTopics } from './owner/topics.ts';
import { projectTopic } from './project/events.ts';
import { recordTopics } from './records/topics.ts';
import { unitTopic } from './unit-topic.ts';

const TOPICS: Topic[] = [projectTopic, unitTopic, ...briefTopics, ...recordTopics, ...ownerTopics];

const byPrefix = new Map(TOPICS.map((topic) => [topic.kind.prefix, topic]));
const byType = new Map(TOPICS.flatMap(({ events }) => events.map(({ definition }) => [definition.type, definition])));

export const topicOf = (id: string) => byPrefix.get(prefixOf(id));
export const definitionOf = (type: string) => byType.get(type);
