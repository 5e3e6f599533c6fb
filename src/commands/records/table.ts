import type { Kind } from '../../domain/kind.ts';
import { MILESTONE, OBJECTIVE } from '../../domain/records/goals/model.ts';
import { CONVENTION, DECISION, type GuidelineKind } from '../../domain/records/guidelines/model.ts';
import type { Retirable } from '../../domain/records/retirement.ts';
import { RUNBOOK } from '../../domain/records/runbooks/model.ts';
import { type Listing, listing, type Reach } from '../command.ts';

/** Decisions and conventions have the same verbs. */
function guidelineCommands(kind: GuidelineKind, adds: string) {
  const { noun } = kind;
  type Load = () => Promise<{ default(kind: GuidelineKind): object }>;
  const verb = (name: string, reach: Reach, summary: string, load: Load) =>
    listing(`${noun} ${name}`, reach, summary, async () => ({ default: (await load()).default(kind) }));
  return [
    verb('add', 'agent', adds, () => import('./guidelines/add.ts')),
    verb('list', 'worker', `List the ${noun}s in force.`, () => import('./guidelines/list.ts')),
    verb('confirm', 'owner', `Stand behind a proposed ${noun}.`, () => import('./guidelines/confirm.ts')),
    verb('retire', 'agent', `Take a ${noun} out of force.`, () => import('./guidelines/retire.ts')),
  ];
}

const retire = (kind: Kind<Retirable>) =>
  listing(`${kind.noun} retire`, 'agent', 'Drop one that is no longer wanted.', async () => ({
    default: (await import('./retire.ts')).default(kind),
  }));

export const recordCommands: Listing[] = [
  listing('status', 'worker', 'See where the project stands.', () => import('./overview/status.ts')),
  listing('context', 'worker', 'Print what an agent needs to know now.', () => import('./overview/context.ts')),
  listing('search', 'worker', 'Search everything, finished work included.', () => import('./search.ts')),
  listing('show', 'worker', 'Show any record or event by its id.', () => import('./show.ts')),
  ...guidelineCommands(DECISION, 'Record a decision and why, or replace one.'),
  ...guidelineCommands(CONVENTION, 'Record how things are done here.'),
  listing('objective add', 'agent', 'Add an objective, to hold milestones.', () => import('./goals/objective-add.ts')),
  listing('objective list', 'worker', 'List objectives.', () => import('./goals/objective-list.ts')),
  listing(
    'objective show',
    'worker',
    'Show an objective and its milestones.',
    () => import('./goals/objective-page.ts'),
  ),
  retire(OBJECTIVE),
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
  retire(MILESTONE),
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
  retire(RUNBOOK),
  listing('artifact add', 'agent', 'Attach a file or a link.', () => import('./artifacts/add.ts')),
  listing('artifact list', 'worker', 'List files and links.', () => import('./artifacts/list.ts')),
  listing('artifact open', 'worker', 'Print where an artifact is, or its text.', () => import('./artifacts/open.ts')),
  listing('artifact prune', 'owner', 'Free the bytes of stored files.', () => import('./artifacts/prune.ts')),
  listing('store size', 'agent', 'Tell how much room the record takes.', () => import('./artifacts/store-size.ts')),
];
