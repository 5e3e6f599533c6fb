import { type Listing, listing } from '../command.ts';

export const projectCommands: Listing[] = [
  listing('init', 'cli', 'Set Muster up in this repository.', () => import('./init.ts')),
];
