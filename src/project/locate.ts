import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Repository } from '../host/git/types.ts';
import { Refusal } from '../kernel/refusal.ts';

export interface Location {
  repository: Repository;
  /** The worktree that the caller is in, which may be a linked one, and its own git directory. */
  here: Repository;
  /** Muster's state, shared by every worktree. */
  stateDir: string;
}

const firstLine = (file: string) => readFileSync(file, 'utf8').trim();

function locationAt(top: string, marker: string, isFolder: boolean): Location {
  const own = isFolder ? marker : resolve(top, firstLine(marker).replace(/^gitdir:\s*/, ''));
  const pointer = join(own, 'commondir');
  const gitDir = realpathSync.native(existsSync(pointer) ? resolve(own, firstLine(pointer)) : own);
  const root = own !== marker && basename(gitDir) === '.git' ? dirname(gitDir) : top;
  return { repository: { root, gitDir }, here: { root: top, gitDir: own }, stateDir: join(gitDir, 'muster') };
}

/** Finds the repository as git would, but with no process started: that would cost more than most commands do. */
export function tryLocate(cwd: string) {
  for (let top = cwd; ; top = dirname(top)) {
    const marker = join(top, '.git');
    const stats = statSync(marker, { throwIfNoEntry: false });
    if (stats) return locationAt(top, marker, stats.isDirectory());
    if (top === dirname(top)) return undefined;
  }
}

export function locate(cwd: string) {
  const location = tryLocate(cwd);
  if (!location)
    throw new Refusal('not-a-repository', `${cwd} is not in a git repository.`, ['git init && muster init']);
  return location;
}

/** In a worker's private git directory: holds the path of the socket through which its commands are served. */
export const bridgeFile = (gitDir: string) => join(gitDir, 'muster-bridge');
