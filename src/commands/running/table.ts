import { type Listing, listing } from '../command.ts';

export const runningCommands: Listing[] = [
  listing('run', 'owner', 'Build, prove and deliver units.', () => import('./run.ts')),
  listing('proof', 'agent', 'Show why a unit counts as done.', () => import('./proof.ts')),
  listing(
    'approve',
    'owner',
    'Say yes to an item of the inbox; proven work is delivered.',
    () => import('./approve.ts'),
  ),
  listing('reject', 'owner', 'Say no to an item of the inbox; proven work is sent back.', () => import('./reject.ts')),
  listing('stop', 'agent', 'Stop running work, and keep what it has made.', () => import('./stop.ts')),
  listing(
    'work start',
    'agent',
    'Claim a unit to do it yourself, and get its briefing.',
    () => import('../work/start.ts'),
  ),
  listing('work done', 'agent', 'Put your committed work on a unit through the gate.', () => import('../work/done.ts')),
  listing('resume', 'owner', 'Reopen stopped units, and run them.', () => import('./resume.ts')),
  listing('worker', 'cli', "Take a fleet's attempts and gate runs on this machine.", () => import('./worker.ts')),
];
