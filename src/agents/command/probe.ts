import { delimiter, isAbsolute } from 'node:path';
import { Refusal } from '../../kernel/refusal.ts';
import { shellWord } from '../../kernel/text.ts';
import { inquire } from '../program/inquire.ts';
import type { Owner } from '../types.ts';

/** One plain command with no operator or substitution, whose program is a bare name or an absolute path. */
const PLAIN = /^\s*(\/[\w./+@-]+|\w[\w.+@-]*)(?:[ \t][^;&|`()\n]*)?\s*$/;

/** Refuses a command whose program is surely missing. Anything that might work in a worktree passes. */
export async function requireCommand(command: string, owner: Owner) {
  const program = PLAIN.exec(command)?.[1];
  if (!program || !(owner.env.PATH ?? '').split(delimiter).every(isAbsolute)) return;
  if ((await inquire(['/bin/sh', '-c', 'command -v "$0"', program], '/', owner)).ok) return;
  throw new Refusal(
    'agent-missing',
    `The agent command in muster.yaml starts ${program}, which was not found. Install it, or correct the command.`,
    [`command -v ${shellWord(program)}`],
  );
}
