import { describeRecovery, projectOf } from '../project/model.ts';
import { fromTags, type Section } from '../records/overview/section.ts';
import { DOCUMENTS, type Document } from './documents/model.ts';
import { LESSONS, type Lesson } from './lessons/model.ts';
import { describeOutcomeProgress, outcomeOf } from './outcome/model.ts';

/** The owner's parts of `muster context` and `muster status`: the outcome goes first, lessons last. */
export const ownerSections: (Section & { place: 'first' | 'last' })[] = [
  {
    ...{ place: 'first', name: 'outcome', title: 'Outcome', share: 2, more: 'muster outcome' },
    total: (state) => (outcomeOf(state).statement ? 1 : 0),
    *rows({ state, clip }) {
      const outcome = outcomeOf(state);
      yield { id: outcome.id, text: `${clip(outcome.statement ?? '', 2)} | ${clip(describeOutcomeProgress(outcome))}` };
    },
  },
  {
    ...{ place: 'first', name: 'recoveries', title: "The owner's key was replaced", share: 1, more: 'muster owner' },
    total: (state) => projectOf(state).recoveries?.length ?? 0,
    rows: ({ state, clip }) =>
      (projectOf(state).recoveries ?? [])
        .map((recovery) => ({ id: recovery.event, text: clip(describeRecovery(recovery), 2) }))
        .reverse(),
  },
  {
    ...{ place: 'last', name: 'documents', title: 'Documents', share: 1, only: 'context', more: 'muster doc list' },
    ...fromTags<Document>([DOCUMENTS.kept], ({ text }, { clip }) => clip(text.slice(0, 2000), 0.5)),
  },
  {
    ...{ place: 'last', name: 'lessons', title: 'Lessons', share: 2, only: 'context', more: 'muster knowledge list' },
    ...fromTags<Lesson>([LESSONS.inForce], ({ summary, scope }, { clip }) => `(${scope}) ${clip(summary, 1.5)}`, {
      reverse: true,
    }),
  },
];
