import { spawnSync } from 'node:child_process';
import { appendFileSync, closeSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gitEnvironment, gitFailure } from '../host/git/run.ts';
import type { Repository } from '../host/git/types.ts';

/** Only one sync runs at a time, so the names can be fixed, and a killed one leaves no growing pile. */
const scratchFile = ({ gitDir }: Repository, name: string) => join(gitDir, 'muster', `sync.${name}`);

/**
 * Runs a local git command on bytes of any size, through files so that memory stays flat. It is synchronous, since it
 * runs inside the ledger's write lock. `use` gets the path of the output.
 */
export function pipeGit<Result>(
  repository: Repository,
  args: string[],
  input: Iterable<string | Buffer>,
  use: (output: string) => Result,
) {
  const [from, to] = [scratchFile(repository, 'in'), scratchFile(repository, 'out')];
  const [writing, reading, output] = [openSync(from, 'w'), openSync(from, 'r'), openSync(to, 'w')];
  try {
    for (const part of input) appendFileSync(writing, part);
    const env = gitEnvironment(repository);
    const { status, stderr } = spawnSync('git', args, { cwd: repository.root, env, stdio: [reading, output, 'pipe'] });
    if (status !== 0) throw gitFailure(args[0], { exitCode: status ?? -1, stdout: '', stderr: String(stderr) });
    return use(to);
  } finally {
    for (const file of [writing, reading, output]) closeSync(file);
    for (const path of [from, to]) rmSync(path, { force: true });
  }
}

export const asLines = (output: string) => readFileSync(output, 'utf8').split('\n');
