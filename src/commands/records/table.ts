import type { Kind } from '../../domain/kind.ts';
import type { Retirable } from '../../domain/records/retirement.ts';
import { type Listing, listing, type Reach } from '../command.ts';

type Load<Of> = () => Promise<{ default(kind: Of): object }>;

/** A verb that several kinds of record share. The kind too is loaded on use, since every command reads this table. */
const shared = <Of>(name: string, reach: Reach, summary: string, kind: () => Promise<Of>, load: Load<Of>) =>
  listing(name, reach, summary, async () => ({ default: (await load()).default(await kind()) }));

const guidelines = () => import('../../domain/records/guidelines/model.ts');
const goals = () => import('../../domain/records/goals/model.ts');
const runbooks = () => import('../../domain/records/runbooks/model.ts');

function guidelineCommands(noun: string, key: 'DECISION' | 'CONVENTION', adds: string) {
  const kind = async () => (await guidelines())[key];
  return [
    shared(`${noun} add`, 'agent', adds, kind, () => import('./guidelines/add.ts')),
    shared(`${noun} list`, 'worker', `List the ${noun}s in force.`, kind, () => import('./guidelines/list.ts')),
    shared(
      `${noun} confirm`,
      'owner',
      `Stand behind a proposed ${noun}.`,
      kind,
      () => import('./guidelines/confirm.ts'),
    ),
    shared(`${noun} retire`, 'agent', `Take a ${noun} out of force.`, kind, () => import('./guidelines/retire.ts')),
  ];
}

const retire = (noun: string, kind: () => Promise<Kind<Retirable>>) =>
  shared(`${noun} retire`, 'agent', 'Drop one that is no longer wanted.', kind, () => import('./retire.ts'));

export const recordCommands: Listing[] = [
  listing('status', 'worker', 'See where the project stands.', () => import('./overview/status.ts')),
  listing('context', 'worker', 'Print what an agent needs to know now.', () => import('./overview/context.ts')),
  listing('search', 'worker', 'Search everything, finished work included.', () => import('./search.ts')),
  listing('show', 'worker', 'Show any record or event by its id.', () => import('./show.ts')),
  ...guidelineCommands('decision', 'DECISION', 'Record a decision and why, or replace one.'),
  ...guidelineCommands('convention', 'CONVENTION', 'Record how things are done here.'),
  listing('objective add', 'agent', 'Add an objective, to hold milestones.', () => import('./goals/objective-add.ts')),
  listing('objective list', 'worker', 'List objectives.', () => import('./goals/objective-list.ts')),
  listing(
    'objective show',
    'worker',
    'Show an objective and its milestones.',
    () => import('./goals/objective-page.ts'),
  ),
  retire('objective', async () => (await goals()).OBJECTIVE),
  listing(
    'milestone add',
    'agent',
    'Add a milestone with its exit criteria.',
    () => import('./goals/milestone-add.ts'),
  ),
  listing('milestone list', 'worker', 'List milestones.', () => import('./goals/milestone-list.ts')),
  listing(
    'milestone show',
    'worker',
    'Show a milestone and each unit under it.',
    () => import('./goals/milestone-page.ts'),
  ),
  listing('milestone cover', 'agent', 'Say how an exit criterion is met.', () => import('./goals/milestone-cover.ts')),
  listing(
    'milestone criteria add',
    'agent',
    'Add an exit criterion.',
    () => import('./goals/milestone-criteria-add.ts'),
  ),
  retire('milestone', async () => (await goals()).MILESTONE),
  listing('runbook add', 'agent', 'Add a list of stages for units to walk.', () => import('./runbooks/add.ts')),
  listing('runbook list', 'worker', 'List runbooks.', () => import('./runbooks/list.ts')),
  listing('runbook show', 'worker', 'Show a runbook and the units that walk it.', () => import('./runbooks/page.ts')),
  listing('runbook start', 'agent', 'Put a unit at the first stage.', () => import('./runbooks/start.ts')),
  listing(
    'runbook advance',
    'agent',
    'Record that a unit has passed its stage.',
    () => import('./runbooks/advance.ts'),
  ),
  retire('runbook', async () => (await runbooks()).RUNBOOK),
  listing('artifact add', 'agent', 'Attach a file or a link.', () => import('./artifacts/add.ts')),
  listing('artifact list', 'worker', 'List files and links.', () => import('./artifacts/list.ts')),
  listing('artifact open', 'worker', 'Print where an artifact is, or its text.', () => import('./artifacts/open.ts')),
  listing('artifact prune', 'owner', 'Free the bytes of stored files.', () => import('./artifacts/prune.ts')),
  listing('store size', 'agent', 'Tell how much room the record takes.', () => import('./artifacts/store-size.ts')),
];
