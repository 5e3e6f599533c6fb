import { type Listing, listing } from '../command.ts';

export const uiCommands: Listing[] = [
  listing('ui', 'cli', 'Open the dashboard: inbox, board, talk and knowledge.', () => import('./ui.ts')),
  listing('watch board', 'owner', 'List one column of the board.', () => import('./board.ts')),
  listing('watch graph', 'owner', 'List current units with what each comes after.', () => import('./graph.ts')),
  listing('watch timeline', 'owner', 'Show when agents and the gate worked on what.', () => import('./timeline.ts')),
  listing('watch spend', 'owner', 'Show what agents have cost.', () => import('./spend.ts')),
  listing('watch output', 'owner', 'Show what running agents are doing.', () => import('./output.ts')),
];
