import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Spend } from '../../kernel/spend.ts';
import type { Job } from '../jobs.ts';

/** A job that is out. It is kept apart from its run's folder, which any command may clear away. */
export interface Ticket {
  id: string;
  run: string;
  kind: Job['kind'];
  unit?: string | undefined;
  agent?: string | undefined;
  /** What the run's meter has been told of it, and when. */
  metered?: { at: number; spend: Spend };
}

const folderIn = (stateDir: string) => join(stateDir, 'fleet');
const fileOf = (stateDir: string, id: string) => join(folderIn(stateDir), `${id}.json`);

export function keepTicket(stateDir: string, ticket: Ticket) {
  const file = fileOf(stateDir, ticket.id);
  mkdirSync(folderIn(stateDir), { recursive: true });
  writeFileSync(`${file}.new`, JSON.stringify(ticket));
  renameSync(`${file}.new`, file);
}

export const dropTicket = (stateDir: string, id: string) => rmSync(fileOf(stateDir, id), { force: true });

export function ticketsIn(stateDir: string): Ticket[] {
  const names = existsSync(folderIn(stateDir)) ? readdirSync(folderIn(stateDir)) : [];
  return names.flatMap((name) => {
    try {
      return name.endsWith('.json') ? JSON.parse(readFileSync(join(folderIn(stateDir), name), 'utf8')) : [];
    } catch {
      // Its run has just dropped it, or a power cut left it empty.
      return [];
    }
  });
}
