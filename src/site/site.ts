import { setMaxListeners } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent } from '../agents/create.ts';
import { profileFor } from '../agents/profiles.ts';
import type { Agent } from '../agents/types.ts';
import { type Config, inMs, type Role } from '../host/config/schema.ts';
import { withLock } from '../host/lock.ts';
import type { Workshop } from '../host/workspace/types.ts';
import { openWorkshop } from '../host/workspace/workshop.ts';
import { Refusal } from '../kernel/refusal.ts';
import type { Context } from '../project/context.ts';
import { clearAfterDeadRuns } from './dead-runs.ts';
import { arrive, stopFile } from './presence.ts';
import { chooseProtection, describeProtection } from './protection.ts';
import { dropDeliveredWork } from './saved-work.ts';

/** Where one command's agents and checks run: one config, frozen at its start, and one kind of protection. */
export interface Site {
  id: string;
  context: Context;
  config: Config;
  workshop: Workshop;
  /** Aborts when the caller interrupts, or anyone gives `muster stop`. */
  signal: AbortSignal;
  /** Probed once, at no cost; refuses with the fix when it is missing or logged out. */
  agentFor(role: Role | 'last_attempt'): Promise<Agent>;
  /** The time limits of one agent call. */
  timeLimits: { totalMs: number; idleMs: number };
  /** Saves the work of runs that have died, ends their processes and frees their units. */
  clearAfterDeadRuns(): Promise<void>;
}

/** Runs `work` at a site, and leaves no process or workspace behind. */
export async function withSite<Result>(context: Context, work: (site: Site) => Promise<Result>, given?: Config) {
  const { session, repository, ledger } = context;
  const config = given ?? (await context.config());
  const protection = await chooseProtection(config, session);
  const stopping = new AbortController();
  const { signal } = stopping;
  const interruption = session.interruption();
  setMaxListeners(0, signal);
  const oneAtATime = <Value>(step: () => Promise<Value>) => withLock(join(ledger.dir, 'locks', 'runs'), step);
  const presence = await oneAtATime(async () => {
    await clearAfterDeadRuns(context);
    return arrive(ledger.dir);
  });

  const stop = () =>
    stopping.abort(new Refusal('interrupted', 'Interrupted. What was done so far is kept.', ['muster status']));
  interruption.addEventListener('abort', stop);
  if (interruption.aborted) stop();
  const watch = setInterval(() => existsSync(stopFile(ledger.dir, presence.id)) && stop(), 250);

  const agents = new Map<string, Promise<Agent>>();
  function agentFor(role: Role | 'last_attempt') {
    const profile = profileFor(config, role);
    const probing = async () => {
      const agent = await createAgent(profile, { config, env: session.env });
      session.say(
        `Agent ${profile.name}${profile.model ? ` (${profile.model})` : ''}: ${(await agent.probe()).billing}`,
      );
      return agent;
    };
    const agent = agents.get(profile.name) ?? probing();
    agents.set(profile.name, agent);
    return agent;
  }

  let workshop: Workshop | undefined;
  try {
    workshop = await openWorkshop({ repository, config, protection, id: presence.id, env: session.env });
    session.say(`Protection: ${describeProtection(protection)}`);
    const timeLimits = { totalMs: inMs(config.timeouts.agent_minutes), idleMs: inMs(config.timeouts.idle_minutes) };
    const clear = () => oneAtATime(() => clearAfterDeadRuns(context));
    return await work({
      id: presence.id,
      context,
      config,
      workshop,
      signal,
      agentFor,
      timeLimits,
      clearAfterDeadRuns: clear,
    });
  } finally {
    clearInterval(watch);
    interruption.removeEventListener('abort', stop);
    await workshop?.close();
    // From here on this run is cleared up like any that has died, so whatever it still holds is freed.
    presence.release();
    await oneAtATime(() => clearAfterDeadRuns(context));
    await dropDeliveredWork(repository, await context.read());
  }
}
