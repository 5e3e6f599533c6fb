import type { Environment } from '../../host/workspace/places.ts';
import { identifyCaller } from '../../project/caller.ts';

/** Always an agent, and where it can be known, the same one as in that program's shell commands. */
export function mcpCaller(env: Environment, client: string | undefined, threadId: unknown) {
  // Codex gives a server none of its variables, and names its thread in each call instead.
  if (typeof threadId === 'string' && client?.startsWith('codex'))
    return identifyCaller({ MUSTER_ACTOR: env.MUSTER_ACTOR, CODEX_THREAD_ID: threadId }, 'mcp', false);
  const byEnvironment = identifyCaller(env, 'mcp', false);
  const isNamed = byEnvironment.actor !== identifyCaller({}, 'mcp', false).actor;
  return isNamed ? byEnvironment : identifyCaller({ MUSTER_ACTOR: client }, 'mcp', false);
}
