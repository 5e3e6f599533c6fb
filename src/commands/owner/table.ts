import type { Listing } from '../command.ts';

export const ownerCommands: Listing[] = [];
