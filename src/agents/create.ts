import { acpAgent } from './acp/adapter.ts';
import { driveClaude } from './claude/drive.ts';
import { claude } from './claude/program.ts';
import { driveCodex } from './codex/drive.ts';
import { codex } from './codex/program.ts';
import { commandAgent } from './command/adapter.ts';
import { driveGemini } from './gemini/drive.ts';
import { gemini } from './gemini/program.ts';
import { driveOpencode } from './opencode/drive.ts';
import { opencode } from './opencode/program.ts';
import { programAgent } from './program/agent.ts';
import type { Agent, Owner, Profile } from './types.ts';

const PROGRAMS = {
  claude: [claude, driveClaude],
  codex: [codex, driveCodex],
  gemini: [gemini, driveGemini],
  opencode: [opencode, driveOpencode],
} as const;

export function createAgent(profile: Profile, owner: Owner): Agent {
  const { agent } = profile;
  if (typeof agent === 'object') {
    return 'acp' in agent ? acpAgent(profile, agent.acp, owner) : commandAgent(profile, agent.command, owner);
  }
  const [program, drive] = PROGRAMS[agent];
  return programAgent(profile, owner, program, drive);
}
