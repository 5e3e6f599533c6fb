import type { Listing } from '../command.ts';

export const recordCommands: Listing[] = [];
