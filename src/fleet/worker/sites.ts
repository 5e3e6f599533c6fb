import type { Config } from '../../host/config/schema.ts';
import { Context } from '../../project/context.ts';
import type { Session } from '../../project/session.ts';
import { type Crew, localCrew } from '../../runner/crew.ts';
import { type Site, withSite } from '../../site/site.ts';

const IDLE_MS = 30_000;

export interface Guest {
  site: Site;
  crew: Crew;
  /** Who wants to hear of the gate's steps, by unit. */
  listeners: Map<string | undefined, (text: string) => void>;
}

type Terms = { config: Config; serveAgent: Session['serveAgent'] };

/** Holds a site open until it is closed, or the worker stops. */
function hold(session: Session, { config, serveAgent }: Terms, stopping: AbortSignal) {
  const closing = new AbortController();
  const ending = AbortSignal.any([closing.signal, stopping]);
  const context = new Context({ ...session, prompter: undefined, serveAgent, interruption: () => ending });
  let closed: Promise<unknown> = Promise.resolve();
  let leave = () => {};
  const opened = new Promise<Guest>((resolve, reject) => {
    const stay = (site: Site) => {
      const listeners: Guest['listeners'] = new Map();
      resolve({ site, listeners, crew: localCrew(site, (unit, text) => listeners.get(unit)?.(text)) });
      return new Promise<void>((end) => {
        leave = end;
      });
    };
    closed = withSite(context, stay, config).catch(reject);
  });
  async function close() {
    closing.abort();
    await opened.catch(() => {});
    leave();
    await closed;
  }
  return { opened, close, jobs: 0, idle: undefined as NodeJS.Timeout | undefined };
}

/** One site for each run that this machine works for, with that run's config, for as long as its jobs keep coming. */
export function createSites(session: Session, stopping: AbortSignal) {
  const held = new Map<string, ReturnType<typeof hold>>();
  const closing = new Set<Promise<void>>();

  function close(run: string) {
    clearTimeout(held.get(run)?.idle);
    const closed = held.get(run)?.close();
    held.delete(run);
    if (closed) closing.add(closed);
    void closed?.then(() => closing.delete(closed));
  }

  return {
    /** Checks are shared between jobs, so those of a `cancelled` job end only with the last job at the site. */
    async at<Result>(run: string, terms: Terms, cancelled: AbortSignal, work: (guest: Guest) => Promise<Result>) {
      const one = held.get(run) ?? hold(session, terms, stopping);
      held.set(run, one);
      clearTimeout(one.idle);
      one.jobs++;
      try {
        return await work(await one.opened);
      } finally {
        if (--one.jobs === 0) one.idle = setTimeout(close, cancelled.aborted ? 0 : IDLE_MS, run);
      }
    },
    async closeAll() {
      for (const run of [...held.keys()]) close(run);
      await Promise.all(closing);
    },
  };
}
