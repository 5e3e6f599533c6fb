import type { Listing } from '../command.ts';

export const planningCommands: Listing[] = [];
