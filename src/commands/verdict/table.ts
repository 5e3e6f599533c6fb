import { type Listing, listing } from '../command.ts';

export const verdictCommands: Listing[] = [
  listing(
    'recheck',
    'cli',
    'Run the checks of delivered units again, trusting no receipt.',
    () => import('./recheck.ts'),
  ),
  listing(
    'verdict',
    'cli',
    'Print what the ledger says, in a form that can be attested.',
    () => import('./verdict.ts'),
  ),
  listing('stats', 'agent', 'Show how each agent has done.', () => import('./stats.ts')),
  listing('action recheck', 'cli', "The GitHub Action's first job.", () => import('./action/recheck.ts')),
  listing('action prepare', 'cli', "The GitHub Action's step before it signs.", () => import('./action/prepare.ts')),
  listing('action confirm', 'cli', "The GitHub Action's step after it signs.", () => import('./action/confirm.ts')),
];
