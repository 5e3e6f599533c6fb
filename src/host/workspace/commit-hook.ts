import { accessSync, constants } from 'node:fs';
import { join, resolve } from 'node:path';
import type { ProcessSpec } from '../process/types.ts';
import type { OutsideGit } from './outside-git.ts';
import { type Environment, homeOf } from './places.ts';

/** The owner's copy of the pre-commit hook: a worker could have emptied the one in its folder. */
export function preCommitHook({ repository, settings }: OutsideGit, env: Environment) {
  // The setting that comes from no file is Muster's own, which turns hooks off.
  const configured = settings.findLast(({ file, key }) => file && key === 'core.hookspath')?.value;
  const folder = configured
    ? resolve(repository.root, configured.replace(/^~(?=\/)/, homeOf(env)))
    : join(repository.gitDir, 'hooks');
  const file = join(folder, 'pre-commit');
  try {
    accessSync(file, constants.X_OK);
    return { folder, file };
  } catch {
    return undefined;
  }
}

/** Stages `tree` in the folder's own git and runs the hook. */
export const hookCommand = (file: string, tree: string): ProcessSpec['argv'] => [
  '/bin/sh',
  '-c',
  'git read-tree "$2" && { git update-index -q --refresh; exec "$1"; }',
  'pre-commit',
  file,
  tree,
];
