import type { Environment } from '../host/workspace/places.ts';
import type { Writer } from '../ledger/event.ts';

// The variable by which each program marks the commands it runs, and the one that names its session.
const AGENT_SIGNS: [program: string, sign: string, session?: string][] = [
  ['claude', 'CLAUDECODE', 'CLAUDE_CODE_SESSION_ID'],
  ['claude', 'CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_CODE_SESSION_ID'],
  ['codex', 'CODEX_THREAD_ID', 'CODEX_THREAD_ID'],
  ['codex', 'CODEX_SANDBOX'],
  ['codex', 'CODEX_SANDBOX_NETWORK_DISABLED'],
  ['codex', 'CODEX_CI'],
  ['gemini', 'GEMINI_CLI'],
  ['opencode', 'OPENCODE', 'OPENCODE_PID'],
  ['cursor', 'CURSOR_AGENT'],
  ['worker', 'MUSTER_ROLE', 'MUSTER_UNIT'],
  ['agent', 'AI_AGENT'],
  ['agent', 'AGENT'],
];

function agentName(env: Environment) {
  if (env.MUSTER_ACTOR?.trim()) return env.MUSTER_ACTOR.trim();
  const [program, , session] = AGENT_SIGNS.find(([, sign]) => env[sign]) ?? [];
  const id = session && env[session];
  return id ? `${program}:${id.slice(-8)}` : program;
}

/** Only someone at a terminal, with no sign of an agent, is taken for a person. */
export function identifyCaller(env: Environment, via: string, atTerminal: boolean): Writer {
  const agent = agentName(env)?.slice(0, 100).toWellFormed();
  if (agent || !atTerminal) return { by: 'agent', actor: agent ?? 'script', via };
  return { by: 'person', actor: env.USER || env.LOGNAME || 'owner', via };
}
