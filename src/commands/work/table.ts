import { type Listing, listing } from '../command.ts';

export const workCommands: Listing[] = [
  listing('work add', 'agent', 'Add a unit of work with its criteria.', () => import('./add.ts')),
  listing('work propose', 'worker', 'Suggest a unit; it waits to be accepted.', () => import('./propose.ts')),
  listing('work accept', 'agent', 'Accept a proposed unit.', () => import('./accept.ts')),
  listing('work decline', 'agent', 'Decline a proposed unit.', () => import('./decline.ts')),
  listing('work list', 'worker', 'List open units, by priority.', () => import('./list.ts')),
  listing('work show', 'worker', 'Show a unit and how each criterion stands.', () => import('./show.ts')),
  listing('work report', 'worker', 'Record where a unit stands.', () => import('./report.ts')),
  listing('work cover', 'agent', 'Say how a criterion is met.', () => import('./cover.ts')),
  listing('work block', 'agent', 'Mark a unit, or one criterion, as waiting.', () => import('./block.ts')),
  listing('work unblock', 'agent', 'End a wait.', () => import('./unblock.ts')),
  listing('work release', 'agent', 'Give up a started unit.', () => import('./release.ts')),
  listing('work retire', 'agent', 'Drop a unit that is no longer wanted.', () => import('./retire.ts')),
  listing(
    'work link',
    'agent',
    'Put a unit after another, under a milestone, or at a priority.',
    () => import('./link.ts'),
  ),
  listing('work criteria add', 'agent', 'Add a criterion to a unit.', () => import('./criteria-add.ts')),
  listing('work criteria set', 'agent', "Change a criterion's words or commands.", () => import('./criteria-set.ts')),
  listing('work allow', 'agent', 'Let a unit change existing tests or test config.', () => import('./allow.ts')),
];
