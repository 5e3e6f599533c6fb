import { CONVENTION, DECISION, type GuidelineKind } from '../../domain/records/guidelines/model.ts';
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

export const recordCommands: Listing[] = [
  ...guidelineCommands(DECISION, 'Record a decision and why, or replace one.'),
  ...guidelineCommands(CONVENTION, 'Record how things are done here.'),
];
