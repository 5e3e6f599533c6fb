import { AGENT_PROGRAMS, type AgentSpec, type Config, type Role } from '../host/config/schema.ts';
import { Refusal } from '../kernel/refusal.ts';
import type { Profile } from './types.ts';

const programOf = (agent: AgentSpec) => (typeof agent === 'string' ? agent : 'acp' in agent ? 'acp' : 'command');

const noAgent = (forWhat: string) =>
  new Refusal(
    'no-agent',
    `No agent is set for ${forWhat}. In muster.yaml, set \`agent\` to ${AGENT_PROGRAMS.join(', ')}, ` +
      '{acp: "<command>"} or {command: "<shell command>"}.',
    ["printf '\\nagent: claude\\n' >> muster.yaml"],
  );

/** The profile that the role names. A last attempt falls back to the worker's, and every role to `agent`. */
export function profileFor(config: Config, role: Role | 'last_attempt'): Profile {
  const name = config.roles[role];
  if (name === undefined) {
    if (role === 'last_attempt') return profileFor(config, 'worker');
    if (!config.agent) throw noAgent(`the ${role}`);
    return { name: programOf(config.agent), agent: config.agent };
  }
  const named = Object.hasOwn(config.profiles, name) ? config.profiles[name] : undefined;
  if (!named) {
    const known = Object.keys(config.profiles).join(', ') || 'none';
    throw new Refusal(
      'unknown-profile',
      `In muster.yaml, roles.${role} names the profile "${name}", which is not under \`profiles\` (it has: ${known}).`,
      ['$EDITOR muster.yaml'],
    );
  }
  const agent = named.agent ?? config.agent;
  if (!agent) throw noAgent(`the profile "${name}"`);
  return { name, agent, ...(named.model && { model: named.model }) };
}
