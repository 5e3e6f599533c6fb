import { access, constants, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join } from 'node:path';
import { AGENT_PROGRAMS } from '../host/config/schema.ts';

async function isRunnable(path: string) {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}

/** Where a program lies on PATH. Relative entries are skipped: in a worktree they would name a worker's files. */
export async function findProgram(name: string, env: NodeJS.ProcessEnv) {
  for (const folder of (env.PATH ?? '').split(delimiter).filter(isAbsolute)) {
    if (await isRunnable(join(folder, name))) return join(folder, name);
  }
  return undefined;
}

/** The first supported program on PATH. Nothing is run. */
export async function detectAgent(env: NodeJS.ProcessEnv) {
  for (const program of AGENT_PROGRAMS) {
    if (await findProgram(program, env)) return program;
  }
  return undefined;
}
