import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomId } from '../kernel/ids.ts';
import { NO_SPEND, type Spend } from '../kernel/spend.ts';
import { runDir } from './presence.ts';

const TICK_MS = 2000;
const EXTENSION = '.meter';

/** An agent call under way, as last noted. */
export interface Reading {
  unit: string;
  role: string;
  agent: string;
  from: number;
  spend: Spend;
}

/** Notes a call's running total on disk, so that a kill cannot reset what it has spent. */
export function startMeter(stateDir: string, run: string, call: Pick<Reading, 'unit' | 'role' | 'agent'>) {
  const file = join(runDir(stateDir, run), randomId('call') + EXTENSION);
  let from = Date.now();
  let reported = NO_SPEND;
  let heard = false;
  // Whatever it has reported so far, the price of a call that is cut short is not known.
  const read = (): Reading => ({
    ...call,
    from,
    spend: { ...reported, ms: Date.now() - from, calls: Math.max(1, reported.calls), unpriced: 1 },
  });
  function note() {
    try {
      writeFileSync(`${file}.new`, JSON.stringify(read()));
      renameSync(`${file}.new`, file);
    } catch {
      // A full disk is reported by the next write to the ledger.
    }
  }
  note();
  const timer = setInterval(note, TICK_MS).unref();
  return {
    read,
    update(spend: Spend) {
      [reported, heard] = [spend, true];
      note();
    },
    /** Whether the call is known to have begun. */
    hasHeard: () => heard,
    leaveOut(ms: number) {
      from = Math.min(Date.now(), from + ms);
    },
    /** Call once the spend is in the ledger. */
    remove() {
      clearInterval(timer);
      rmSync(file, { force: true });
    },
  };
}

export function readingsOf(stateDir: string, run: string): Reading[] {
  const folder = runDir(stateDir, run);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(EXTENSION)) : [];
  return names.flatMap((name) => {
    const text = readFileSync(join(folder, name), 'utf8');
    // A power cut can leave the file empty.
    return text.endsWith('}') ? JSON.parse(text) : [];
  });
}
