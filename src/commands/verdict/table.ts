import type { Listing } from '../command.ts';

export const verdictCommands: Listing[] = [];
