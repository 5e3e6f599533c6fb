import type { Listing } from '../command.ts';

export const toolCommands: Listing[] = [];
