import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { configWith } from '../../src/host/config/schema.ts';
import type { Repository } from '../../src/host/git/types.ts';
import type { Access, Checkout, Protection, Workspace } from '../../src/host/workspace/types.ts';
import { openWorkshop } from '../../src/host/workspace/workshop.ts';
import { git, scratchDir } from './scratch.ts';

interface Options {
  config?: Parameters<typeof configWith>[0];
  protection?: Protection;
  home?: string;
  env?: Record<string, string>;
}

/** A workshop with a scratch HOME, closed when the current test ends. `open` starts from the repository's HEAD. */
export async function scratchWorkshop(repository: Repository, options: Options = {}) {
  const { protection = 'bubblewrap', home = scratchDir() } = options;
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1', ...options.env };
  const name = { repository, id: randomUUID(), env };
  const workshop = await openWorkshop({ ...name, config: configWith(options.config), protection });
  onTestFinished(workshop.close);
  function open(checkout: Partial<Checkout> = {}) {
    const head = git(repository.root, 'rev-parse', 'HEAD');
    return workshop.open({ content: head, head, ...checkout });
  }
  return { workshop, open, home, name };
}

export const shell = (workspace: Workspace, script: string, access?: Access) =>
  workspace.start({ argv: ['sh', '-c', script], timeoutMs: 60_000, access }).result;

/** The output of a script that must succeed. */
export async function outputOf(workspace: Workspace, script: string, access?: Access) {
  const { exitCode, tail } = await shell(workspace, script, access);
  if (exitCode !== 0) throw new Error(`${script} exited with ${exitCode}: ${tail}`);
  return tail.trim();
}
