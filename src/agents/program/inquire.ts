import { startProcess } from '../../host/process/start.ts';
import type { ProcessSpec } from '../../host/process/types.ts';
import { inheritedEnvironment } from '../../host/workspace/environment.ts';
import type { Owner } from '../types.ts';

/** Runs one of a program's own status commands, unconfined and away from any worktree. */
export async function inquire(
  argv: ProcessSpec['argv'],
  cwd: string,
  owner: Owner,
  added: Record<string, string> = {},
) {
  const lines: string[] = [];
  const { exitCode } = await startProcess({
    argv,
    cwd,
    env: { ...inheritedEnvironment(owner.env, []), ...added },
    timeoutMs: 30_000,
    onLine: (line, source) => source === 'stdout' && lines.push(line),
  }).result;
  return { ok: exitCode === 0, stdout: lines.join('\n') };
}
