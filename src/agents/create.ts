import { Refusal } from '../kernel/refusal.ts';
import { commandAgent } from './command/adapter.ts';
import type { Agent, Owner, Profile } from './types.ts';

export function createAgent(profile: Profile, owner: Owner): Agent {
  const { agent } = profile;
  if (typeof agent === 'object' && 'command' in agent) return commandAgent(profile, agent.command, owner);
  throw new Refusal('agent-missing', `This build has no adapter for ${profile.name}.`);
}
