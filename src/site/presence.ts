import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Release, tryLock } from '../host/lock.ts';
import { randomId } from '../kernel/ids.ts';

// Each process that has workspaces holds a lock in a folder of its own. The kernel frees it the moment that process dies.
const runsDir = (stateDir: string) => join(stateDir, 'runs');
export const runDir = (stateDir: string, run: string) => join(runsDir(stateDir), run);
const lockFile = (stateDir: string, run: string) => join(runDir(stateDir, run), 'lock');

export const runsIn = (stateDir: string) => (existsSync(runsDir(stateDir)) ? readdirSync(runsDir(stateDir)) : []);

export interface Presence {
  id: string;
  /** Removes the folder and frees the lock. */
  leave(): void;
  release: Release;
}

/** The presence of a run that has died, or undefined while it lives or another process clears up after it. */
export function takeOver(stateDir: string, id: string): Presence | undefined {
  const release = tryLock(lockFile(stateDir, id));
  if (!release) return undefined;
  function leave() {
    rmSync(runDir(stateDir, id), { recursive: true, force: true, maxRetries: 3 });
    release?.();
  }
  return { id, leave, release };
}

/** Call under the lock that clearing up takes too, or the new folder could be taken for a dead run's. */
export function arrive(stateDir: string) {
  const id = randomId('r');
  mkdirSync(runDir(stateDir, id), { recursive: true });
  const presence = takeOver(stateDir, id);
  if (!presence) throw new Error(`The lock of the new run ${id} is taken.`);
  return presence;
}

/** What is being done for a unit, as JSON Lines of `{at, kind, text}`, for as long as its run lives. */
export const activityFile = (stateDir: string, run: string, unit: string) =>
  join(runDir(stateDir, run), 'activity', `${unit}.jsonl`);

export const stopFile = (stateDir: string, run: string) => join(runDir(stateDir, run), 'stop');

/** A file and not a signal, so that no process that has since taken a dead run's number is ever hit. */
export const askRunsToStop = (stateDir: string) =>
  runsIn(stateDir).filter((run) => {
    try {
      writeFileSync(stopFile(stateDir, run), '');
      return true;
    } catch {
      // It has just ended.
      return false;
    }
  });
