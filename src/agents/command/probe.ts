import { execFile } from 'node:child_process';
import { delimiter, isAbsolute } from 'node:path';
import { promisify } from 'node:util';
import { Refusal } from '../../kernel/refusal.ts';
import { shellWord } from '../../kernel/text.ts';

/** One plain command with no operator or substitution, whose program is a bare name or an absolute path. */
const PLAIN = /^\s*(\/[\w./+@-]+|\w[\w.+@-]*)(?:[ \t][^;&|`()\n]*)?\s*$/;

/** Refuses a command whose program is surely missing. Anything that might work in a worktree passes. */
export async function requireCommand(command: string, env: NodeJS.ProcessEnv) {
  const program = PLAIN.exec(command)?.[1];
  if (!program || !(env.PATH ?? '').split(delimiter).every(isAbsolute)) return;
  const lookUp = ['-c', 'command -v "$0"', program];
  await promisify(execFile)('/bin/sh', lookUp, { env: { PATH: env.PATH } }).catch(() => {
    throw new Refusal(
      'agent-missing',
      `The agent command in muster.yaml starts ${program}, which was not found. Install it, or correct the command.`,
      [`command -v ${shellWord(program)}`],
    );
  });
}
