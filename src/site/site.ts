import { createAgent } from '../agents/create.ts';
import { profileFor } from '../agents/profiles.ts';
import type { Agent } from '../agents/types.ts';
import { type Config, inMs, type Role } from '../host/config/schema.ts';
import type { Workshop } from '../host/workspace/types.ts';
import { openWorkshop } from '../host/workspace/workshop.ts';
import type { Context } from '../project/context.ts';
import { chooseProtection, describeProtection } from './protection.ts';
import { asRun, type Run } from './run.ts';

/** Where one command's agents and checks run: one config, frozen at its start, and one kind of protection. */
export interface Site extends Run {
  context: Context;
  config: Config;
  workshop: Workshop;
  /** Probed once, at no cost; refuses with the fix when it is missing or logged out. */
  agentFor(role: Role | 'last_attempt'): Promise<Agent>;
  /** The time limits of one agent call. */
  timeLimits: { totalMs: number; idleMs: number };
}

/** Runs `work` at a site, and leaves no process or workspace behind. */
export async function withSite<Result>(context: Context, work: (site: Site) => Promise<Result>, given?: Config) {
  const { session, repository } = context;
  const config = given ?? (await context.config());
  const protection = await chooseProtection(config, session);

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

  return asRun(context, async (run) => {
    const workshop = await openWorkshop({ repository, config, protection, id: run.id, env: session.env });
    try {
      session.say(`Protection: ${describeProtection(protection)}`);
      const timeLimits = { totalMs: inMs(config.timeouts.agent_minutes), idleMs: inMs(config.timeouts.idle_minutes) };
      return await work({ ...run, context, config, workshop, agentFor, timeLimits });
    } finally {
      await workshop.close();
    }
  });
}
