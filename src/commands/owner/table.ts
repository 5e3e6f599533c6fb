import { type Listing, listing } from '../command.ts';

export const ownerCommands: Listing[] = [
  listing('inbox', 'agent', 'List what waits on the owner.', () => import('./inbox.ts')),
  listing('answer', 'owner', 'Answer a question.', () => import('./answer.ts')),
  listing('ask', 'agent', 'Put a question to the owner.', () => import('./ask.ts')),
  listing('outcome', 'worker', 'Show the outcome and its progress.', () => import('./outcome/show.ts')),
  listing('outcome set', 'owner', 'State the outcome, and how to measure it.', () => import('./outcome/set.ts')),
  listing('outcome measure', 'agent', 'Run the measure on the base branch.', () => import('./outcome/measure.ts')),
  listing('trust', 'agent', 'Show what agents may do unasked, and their wins.', () => import('./trust/show.ts')),
  listing('trust widen', 'owner', 'Spend wins on one more level.', () => import('./trust/widen.ts')),
  listing('trust narrow', 'agent', 'Lower the level.', () => import('./trust/narrow.ts')),
  listing('trust floor', 'owner', 'Raise the number of wins that a widening takes.', () => import('./trust/floor.ts')),
  listing('knowledge add', 'worker', 'Suggest a lesson.', () => import('./knowledge/add.ts')),
  listing('knowledge set', 'agent', 'Change a lesson, or send it to the owner.', () => import('./knowledge/set.ts')),
  listing('knowledge accept', 'agent', 'Let a lesson enter prompts.', () => import('./knowledge/accept.ts')),
  listing('knowledge retire', 'agent', 'Take a lesson out of use.', () => import('./knowledge/retire.ts')),
  listing('knowledge list', 'worker', 'List lessons.', () => import('./knowledge/list.ts')),
  listing('knowledge show', 'worker', 'Show a lesson and its effect.', () => import('./knowledge/show.ts')),
  listing('doc list', 'worker', 'List the documents that agents are given.', () => import('./doc/list.ts')),
  listing('doc show', 'worker', 'Print a document.', () => import('./doc/show.ts')),
  listing('doc set', 'agent', 'Write a new version of a document.', () => import('./doc/set.ts')),
  listing('doc retire', 'agent', 'Stop giving a document to agents.', () => import('./doc/retire.ts')),
];
