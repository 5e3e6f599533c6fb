import { type Listing, listing } from '../command.ts';

export const planningCommands: Listing[] = [
  listing('go', 'owner', 'Plan, build, prove and deliver a brief.', () => import('./go.ts')),
  listing('start', 'cli', 'Turn a brief into units, and build nothing.', () => import('./start.ts')),
  listing('brief list', 'agent', 'List briefs, newest first.', () => import('./list.ts')),
  listing('brief show', 'worker', 'Show a brief with its plan and score.', () => import('./show.ts')),
  listing('brief revise', 'cli', 'Record a new version, and replan what it changes.', () => import('./revise.ts')),
  listing('brief drop', 'agent', 'Give up a brief, and retire its open units.', () => import('./drop.ts')),
  listing('brief export', 'cli', 'Write a brief to a file, byte for byte.', () => import('./export.ts')),
  listing('intake', 'agent', 'Store a brief, and plan nothing yet.', () => import('./intake.ts')),
  listing('ideate', 'cli', 'Have an agent list what a brief leaves open.', () => import('./ideate.ts')),
  listing('question', 'agent', 'Answer what a brief leaves open.', () => import('./question.ts')),
  listing('capture', 'cli', 'Split a brief into requirements and units.', () => import('./capture.ts')),
  listing('verify', 'cli', 'Score a plan against its brief.', () => import('./verify.ts')),
  listing('audit', 'cli', "Sharpen a plan's criteria and try its checks.", () => import('./audit.ts')),
  listing('close', 'cli', 'Walk a brief against its result.', () => import('./close.ts')),
  listing('post', 'cli', 'Draft posts on delivered work; send nothing.', () => import('./post.ts')),
];
