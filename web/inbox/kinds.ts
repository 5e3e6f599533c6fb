import type { ItemKind } from '../../src/domain/owner/wording.ts';
import type { DataOf } from '../link/commands.ts';
import { RUN_ENDED } from '../parts/building.ts';
import type { Choice } from '../parts/choices.tsx';
import type { IconName } from '../parts/icon.tsx';

export type Item = DataOf<'inbox'>['items'][number];

type Words = [label: string, afterwards: string];

interface Kind {
  icon: IconName;
  yes: Words;
  no: Words;
  /** A yes leaves work that is free to be built, and builds none of it. */
  frees?: true;
  /** In place of a recommendation that is worded for the terminal. */
  advice?: string;
}

export const KINDS: Record<ItemKind, Kind> = {
  delivery: { icon: 'proven', yes: ['Approve and deliver', 'Delivered'], no: ['Send back', 'Sent back'] },
  exemption: { icon: 'stopped', yes: ['Allow', 'Allowed'], no: ['Send back', 'Sent back'] },
  question: { icon: 'talk', yes: ['Answer', 'Answered'], no: ['Make it a standing rule', 'Answered, as a rule'] },
  criterion: { icon: 'watch', yes: ['Confirm', 'Confirmed'], no: ['Send back', 'Sent back'] },
  proposal: { icon: 'proposed', yes: ['Accept', 'Accepted'], no: ['Decline', 'Declined'], frees: true },
  stopped: { icon: 'stopped', yes: ['Reopen', 'Reopened'], no: ['Drop', 'Dropped'], frees: true },
  'go-ahead': { icon: 'arrow', yes: ['Go ahead', 'It may go ahead'], no: ['Drop', 'Dropped'], frees: true },
  plan: {
    icon: 'stopped',
    yes: ['Accept its gaps', 'Forced past its score'],
    no: ['Drop', 'Dropped'],
    frees: true,
    advice: 'Have it planned again, unless you can do without what it misses.',
  },
  lesson: { icon: 'know', yes: ['Keep', 'Kept'], no: ['Retire', 'Retired'] },
  widening: { icon: 'trust', yes: ['Widen', 'Widened'], no: ['Not now', 'Not widened'] },
  replacement: { icon: 'know', yes: ['Replace', 'Replaced'], no: ['Keep mine', 'Not replaced'] },
};

export const sendBack = (id: string, shown?: string, label = 'Send back'): Choice => ({
  label,
  fields: [{ name: 'why', label: 'What is wrong? The next worker is given these words.', rows: 3 }],
  act: (run, { why }) => run('reject', { id, why, shown }, 'Sent back', id.split(':')[0]),
});

function answersTo({ id, shown, detail, recommended }: Item): Choice[] {
  const { yes, no } = KINDS.question;
  const freed = id.startsWith('w-') ? id : undefined;
  const options = detail.options ?? [];
  const inWords = ([label, said]: Words, rule: boolean): Choice => ({
    label,
    primary: !rule && options.length === 0,
    fields: [{ name: 'answer', label: rule ? 'Your answer, which every agent will be given' : 'Your answer', rows: 3 }],
    act: (run, { answer = '' }) => run('answer', { id, answer, shown, rule }, said, freed),
  });
  return [
    ...options.map(
      (answer): Choice => ({
        label: answer,
        primary: answer === recommended,
        act: (run) => run('answer', { id, answer, shown }, yes[1], freed),
      }),
    ),
    inWords(options.length > 0 ? ['Another answer', yes[1]] : yes, false),
    inWords(no, true),
  ];
}

/** Each names the item as it was shown, so that a yes is never spent on something else. */
export function choicesFor(item: Item): Choice[] {
  const { id, kind, shown, subject } = item;
  if (kind === 'question') return answersTo(item);
  const { yes, no, frees } = KINDS[kind];
  const replan: Choice = {
    label: 'Plan again and build',
    primary: true,
    act: (run) => run('go', { brief: subject, autoFix: true }, RUN_ENDED),
  };
  return [
    ...(kind === 'plan' ? [replan] : []),
    {
      label: yes[0],
      primary: kind !== 'plan',
      act: (run) => run('approve', { ids: [id], shown }, yes[1], frees && subject),
    },
    no[0] === 'Send back'
      ? sendBack(id, shown)
      : {
          label: no[0],
          fields: [{ name: 'why', label: 'Why, if you want to say', optional: true }],
          act: (run, { why }) => run('reject', { id, shown, why: why?.trim() || undefined }, no[1]),
        },
  ];
}
