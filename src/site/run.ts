import { setMaxListeners } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from '../host/lock.ts';
import { Refusal } from '../kernel/refusal.ts';
import type { Context } from '../project/context.ts';
import { clearAfterDeadRuns } from './dead-runs.ts';
import { arrive, stopFile } from './presence.ts';
import { dropDeliveredWork } from './saved-work.ts';

export interface Run {
  id: string;
  /** Aborts when the caller interrupts, or anyone gives `muster stop`. */
  signal: AbortSignal;
  /** Saves the work of runs that have died, ends their processes and frees their units. */
  clearAfterDeadRuns(): Promise<void>;
}

/** Runs `work` as one of this clone's runs: it can be stopped, and is cleared up after even if it is killed. */
export async function asRun<Result>(context: Context, work: (run: Run) => Promise<Result>) {
  const { session, repository, ledger } = context;
  const stopping = new AbortController();
  const { signal } = stopping;
  const interruption = session.interruption();
  setMaxListeners(0, signal);
  const oneAtATime = <Value>(step: () => Promise<Value>) => withLock(join(ledger.dir, 'locks', 'runs'), step);
  const clear = () => oneAtATime(() => clearAfterDeadRuns(context));
  const presence = await oneAtATime(async () => {
    await clearAfterDeadRuns(context);
    return arrive(ledger.dir);
  });

  const stop = () =>
    stopping.abort(new Refusal('interrupted', 'Interrupted. What was done so far is kept.', ['muster status']));
  interruption.addEventListener('abort', stop);
  if (interruption.aborted) stop();
  const watch = setInterval(() => existsSync(stopFile(ledger.dir, presence.id)) && stop(), 250);
  try {
    return await work({ id: presence.id, signal, clearAfterDeadRuns: clear });
  } finally {
    clearInterval(watch);
    interruption.removeEventListener('abort', stop);
    // From here on this run is cleared up like any that has died, so whatever it still holds is freed.
    presence.release();
    await clear();
    await dropDeliveredWork(repository, await context.read());
  }
}
