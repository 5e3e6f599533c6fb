import * as v from 'valibot';
import { digestOf } from '../../../kernel/digest.ts';
import { Refusal } from '../../../kernel/refusal.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { Draft } from '../../../ledger/event.ts';
import type { Tag, View } from '../../../ledger/rules.ts';
import { defineChange, defineCreation, type Topic } from '../../define.ts';
import { digest, line, listOf, name, prose, whole } from '../../fields.ts';
import { orderOf, stampOf } from '../../kind.ts';
import { requireNotRetired } from '../../records/retirement.ts';
import { WAITING } from '../../work/model.ts';
import { changedSinceShown } from '../shown.ts';
import { requireNextVersion } from '../stale.ts';
import { LESSON, LESSON_KINDS, LESSONS, type Lesson, SCOPES, statusOfLesson } from './model.ts';
import { jargonIn } from './plain.ts';
import {
  alreadySent,
  requireAgentsOwn,
  requireEvidence,
  requireUnsent,
  type SentWords,
  STAYS_SENT,
  worded,
  wordsId,
  wordsSent,
} from './rules.ts';

const content = {
  summary: line,
  kind: v.picklist(LESSON_KINDS),
  scope: v.picklist(SCOPES),
  cites: listOf(v.pipe(v.string(), v.regex(/^e-[0-9a-f]{16}(#\d{1,6})?$/, 'is not the id of an event or receipt'))),
  upstream: v.optional(v.boolean()),
};
const contentSchema = v.object(content);
export type Content = v.InferOutput<typeof contentSchema>;

export const contentOf = ({ summary, kind, scope, cites, upstream }: Content): Content => ({
  summary,
  kind,
  scope,
  cites,
  upstream,
});

export const lessonAdded = defineCreation({
  type: 'lesson.added',
  on: LESSON,
  /** `toSend`: it is sent to the owner in the same write, and can never be accepted instead. */
  data: v.object({ ...content, pattern: v.optional(name), toSend: v.optional(v.boolean()) }),
  check(data, { view }) {
    requireEvidence(data.cites, view);
    if (data.toSend) requireUnsent(data.summary, view);
    else requireAgentsOwn(data, view);
  },
  create: (data, event): Lesson => ({
    ...{ id: event.subject, ...contentOf(data), pattern: data.pattern, version: 1 },
    ...{ added: stampOf(event), written: stampOf(event), order: orderOf(event) },
  }),
  says: ({ summary }) => `suggested the lesson "${oneLine(summary)}"`,
});

export const lessonChanged = defineChange({
  type: 'lesson.changed',
  on: LESSON,
  data: v.object({ ...content, version: whole }),
  authority: ({ sent }) => (sent ? 'owner' : 'anyone'),
  check(lesson, data, { view }) {
    requireNotRetired(lesson);
    requireNextVersion(lesson.id, lesson, data.version, `muster knowledge show ${lesson.id}`);
    requireEvidence(data.cites, view);
    if (!lesson.sent) requireAgentsOwn(data, view);
  },
  evolve: (lesson, data, event) => ({ ...lesson, ...contentOf(data), version: data.version, written: stampOf(event) }),
  says: ({ summary }) => `changed it to "${oneLine(summary)}"`,
});

export const lessonAccepted = defineChange({
  type: 'lesson.accepted',
  on: LESSON,
  data: v.object({}),
  check(lesson, _, { view, event }) {
    requireNotRetired(lesson);
    if (lesson.sent) throw alreadySent(lesson.id);
    requireAgentsOwn(lesson, view);
    if (/^worker(:|$)|:w-\w+$/.test(event.actor))
      throw new Refusal('not-supervisor', 'A worker only suggests lessons; the supervisor accepts them.');
    if (lesson.accepted) throw new Refusal('already-accepted', `${lesson.id} is accepted already.`, ['muster orient']);
  },
  evolve: (lesson, _, event) => ({ ...lesson, accepted: stampOf(event) }),
  says: () => 'accepted it',
});

/** It repeats the whole lesson, so that no line that claims to be earlier can change what the owner is sent. */
export const lessonSent = defineChange({
  type: 'lesson.sent',
  on: LESSON,
  data: v.object({ ...content, plain: line }),
  permanent: STAYS_SENT,
  prevails: true,
  check(lesson, { summary, plain, cites }, { view }) {
    requireNotRetired(lesson);
    if (lesson.sent) throw alreadySent(lesson.id);
    requireEvidence(cites, view);
    const jargon = jargonIn(plain);
    if (jargon)
      throw new Refusal('not-plain', `The plain line holds ${jargon}. Say it in everyday words.`, [
        'muster knowledge add --help',
      ]);
    for (const words of [summary, plain]) {
      const sentAs = view.get<SentWords>(wordsId(words))?.lesson;
      if (!sentAs) throw new Refusal('invalid', 'The words of a sent lesson must be set aside first.');
      if (sentAs !== lesson.id) throw alreadySent(sentAs);
    }
  },
  evolve(lesson, data, event) {
    const sent = { ...lesson, ...contentOf(data), accepted: undefined, sent: { ...stampOf(event), plain: data.plain } };
    if (!lesson.sent) return sent;
    if (digestOfLesson(sent) === digestOfLesson(lesson)) return lesson;
    // Nothing tells which of two clones was first, and letting either win would let an agent reword what was sent.
    return {
      ...lesson,
      retired: lesson.retired ?? { ...stampOf(event), why: 'It was sent twice, in different words.' },
    };
  },
  says: ({ plain }) => `sent it to the owner: ${oneLine(plain)}`,
});

/** Keeps agents from filing these words as their own. */
export const setWordsAside = (lesson: string, texts: string[], view: View) =>
  [...new Set(texts.map(wordsId))].filter((words) => !view.get(words)).map((words) => wordsSent(words, { lesson }));

export const sendLesson = (id: string, given: Content, plain: string, view: View): Draft[] => [
  ...setWordsAside(id, [given.summary, plain], view),
  lessonSent(id, { ...contentOf(given), plain }),
];

export const digestOfLesson = (lesson: Lesson) => digestOf({ ...contentOf(lesson), plain: lesson.sent?.plain });

export const lessonKept = defineChange({
  type: 'lesson.kept',
  on: LESSON,
  data: v.object({ shown: digest }),
  authority: 'owner',
  check(lesson, { shown }) {
    if (statusOfLesson(lesson) !== 'sent')
      throw new Refusal('nothing-asked', `${lesson.id} is ${statusOfLesson(lesson)}.`, ['muster inbox']);
    if (shown !== digestOfLesson(lesson)) throw changedSinceShown(lesson.id);
  },
  evolve: (lesson, _, event) => ({ ...lesson, kept: stampOf(event) }),
  says: () => 'kept it',
});

export const lessonRetired = defineChange({
  type: 'lesson.retired',
  on: LESSON,
  data: v.object({ why: prose }),
  undoNeedsOwner: ({ sent, retired }) => !!sent || retired?.by === 'person',
  check: (lesson) => requireNotRetired(lesson),
  evolve: (lesson, { why }, event) => ({ ...lesson, retired: { ...stampOf(event), why } }),
  says: ({ why }) => `retired it: ${oneLine(why)}`,
});

export const lessonTopic: Topic<Lesson> = {
  kind: LESSON,
  events: [lessonAdded, lessonChanged, lessonAccepted, lessonSent, lessonKept, lessonRetired],
  tags(lesson, view) {
    const status = statusOfLesson(lesson);
    const words = wordsId(lesson.summary);
    const lists = [
      LESSONS.all,
      LESSONS.withStatus(status),
      worded(words),
      status !== 'retired' && LESSONS.open,
      status !== 'retired' && lesson.upstream && LESSONS.upstream,
      // A twin that was accepted first stops counting once its words are sent.
      (status === 'kept' || (status === 'accepted' && !view.get(words))) && LESSONS.inForce,
      lesson.pattern && LESSONS.ofPattern(lesson.pattern),
    ];
    const tags = lists.flatMap((list): Tag[] => (list ? [[list, lesson.order]] : []));
    return status === 'sent' ? [...tags, [WAITING, `999${lesson.order} lesson`]] : tags;
  },
  text: ({ summary, sent, retired }) => ({ title: summary, body: [sent?.plain, retired?.why].join('\n').trim() }),
};
