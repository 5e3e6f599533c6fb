import { type Listing, listing } from '../command.ts';

export const projectCommands: Listing[] = [
  listing('init', 'cli', 'Set Muster up in this repository.', () => import('./init.ts')),
  listing('sync', 'owner', 'Exchange the ledger with the git remote.', () => import('./sync.ts')),
  listing('log', 'agent', 'List the latest events and who wrote them.', () => import('./log.ts')),
  listing('undo', 'agent', 'Annul one event.', () => import('./undo.ts')),
  listing('doctor', 'owner', 'Verify the ledger, and restore it from the last sync.', () => import('./doctor.ts')),
  listing('projects', 'owner', "List this machine's projects and what waits in each.", () => import('./projects.ts')),
  listing('work import', 'cli', 'Add many units from a JSON Lines file, all or none.', () => import('./import.ts')),
];
