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
];
