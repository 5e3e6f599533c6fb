import type { Listing } from '../command.ts';

export const runningCommands: Listing[] = [];
