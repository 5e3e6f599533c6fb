import { type CommandDriver, shellAgent } from '../command/shell-agent.ts';
import { promptFor } from '../prompt.ts';
import type { Owner, Profile } from '../types.ts';
import { runAcp } from './start.ts';

/** Any shell command that speaks the Agent Client Protocol on stdin and stdout. */
export function acpAgent(profile: Profile, command: string, owner: Owner) {
  const drive: CommandDriver = (call, workspace, launch) =>
    runAcp(call, workspace, launch, { prompt: promptFor(call.task, workspace), model: profile.model });
  return shellAgent(profile, command, owner, drive);
}
