import { resolve } from 'node:path';
import type { ProcessSpec } from '../../host/process/types.ts';
import { homeOf } from '../../host/workspace/places.ts';
import type { Workspace } from '../../host/workspace/types.ts';
import { Call } from '../call.ts';
import { claude } from '../claude/program.ts';
import { codex } from '../codex/program.ts';
import { findProgram } from '../detect.ts';
import { gemini } from '../gemini/program.ts';
import { opencode } from '../opencode/program.ts';
import { inPrivateHome, whileRenewing } from '../program/home.ts';
import type { Footing } from '../program/types.ts';
import type { Agent, AgentOutcome, AgentTask, Owner, Profile } from '../types.ts';
import { ownVariables } from './environment.ts';
import { requireCommand } from './probe.ts';

type Launch = Pick<ProcessSpec, 'argv'> & Partial<Pick<Footing, 'env' | 'access'>>;
export type CommandDriver = (call: Call, workspace: Workspace, launch: Launch) => Promise<AgentOutcome>;

/** The sandbox hides logins. A command that names an installed program, as a wrapper does, is given that program's. */
async function footingOf(command: string, owner: Owner, home: string) {
  const named = command.split(/[^\w.]+|\.(?:sh|js)\b/);
  for (const program of [claude, codex, gemini, opencode].filter(({ name }) => named.includes(name))) {
    const path = await findProgram(program.name, owner.env);
    if (path) return program.settle(owner, home, path);
  }
  return undefined;
}

/** An agent that is a shell command of the owner's. */
export function shellAgent(profile: Profile, command: string, owner: Owner, drive: CommandDriver): Agent {
  function run(task: AgentTask, workspace: Workspace) {
    const call = new Call(task);
    return inPrivateHome(workspace.temp, async (home) => {
      const footing = await footingOf(command, owner, home);
      const env = { ...ownVariables(owner), ...footing?.env };
      const own = owner.config.agent_state.map((path) => resolve(homeOf(owner.env), path.replace(/^~(\/|$)/, './')));
      const access = { ...footing?.access, writable: [...(footing?.access?.writable ?? []), ...own] };
      return whileRenewing(footing?.renewal, drive(call, workspace, { argv: ['/bin/sh', '-c', command], env, access }));
    }).catch((error) => call.neverStarted(error));
  }

  async function probe() {
    await requireCommand(command, owner);
    return { billing: 'its billing is up to the command' };
  }

  return { profile, probe, run };
}
