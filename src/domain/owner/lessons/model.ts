import { describeWriter, type Kind, type Stamp } from '../../kind.ts';

export const LESSON_KINDS = ['win', 'miss'] as const;
/** Whose prompts a lesson on how agents work enters. */
const AGENT_SCOPES = ['all', 'planner', 'worker', 'reviewer'] as const;
/** What the owner sets. A lesson on one of these must be sent to them, and once kept it enters every prompt. */
const OWNER_SCOPES = ['goal', 'direction', 'rule', 'preference', 'owner'] as const;
export const SCOPES = [...AGENT_SCOPES, ...OWNER_SCOPES] as const;
export const LESSON_STATUSES = ['suggested', 'accepted', 'sent', 'kept', 'retired'] as const;

export type Scope = (typeof SCOPES)[number];

export interface Lesson {
  id: string;
  summary: string;
  kind: (typeof LESSON_KINDS)[number];
  scope: Scope;
  /** Ids of events; `<event>#<n>` is the nth receipt in one. */
  cites: string[];
  /** It is about Muster itself. */
  upstream?: boolean;
  /** The code of the recurring failure that it was drafted from. */
  pattern?: string;
  version: number;
  added: Stamp;
  written: Stamp;
  order: string;
  accepted?: Stamp;
  sent?: Stamp & { plain: string };
  kept?: Stamp;
  retired?: Stamp & { why: string };
}

export const LESSON: Kind<Lesson> = { prefix: 'l', noun: 'lesson', listedBy: 'muster knowledge list --all' };

export const LESSONS = {
  all: 'lessons',
  open: 'lessons:open',
  inForce: 'lessons:in-force',
  upstream: 'lessons:upstream',
  withStatus: (status: (typeof LESSON_STATUSES)[number]) => `lessons:${status}`,
  ofPattern: (code: string) => `lesson-pattern/${code}`,
  /** The units whose workers were given a lesson. */
  given: (id: string) => `given/${id}`,
};

export const isOwnerScope = (scope: Scope) => OWNER_SCOPES.some((each) => each === scope);

export function statusOfLesson({ retired, kept, sent, accepted }: Lesson) {
  if (retired) return 'retired';
  if (sent) return kept ? 'kept' : 'sent';
  return accepted ? 'accepted' : 'suggested';
}

export const lessonView = (lesson: Lesson) => ({
  id: lesson.id,
  status: statusOfLesson(lesson),
  summary: lesson.summary,
  kind: lesson.kind,
  scope: lesson.scope,
  cites: lesson.cites,
  forOwner: !!lesson.sent,
  plain: lesson.sent?.plain,
  upstream: !!lesson.upstream,
  version: lesson.version,
  writer: describeWriter(lesson.added),
  at: lesson.added.at,
  retiredWhy: lesson.retired?.why,
});

export type LessonView = ReturnType<typeof lessonView>;
