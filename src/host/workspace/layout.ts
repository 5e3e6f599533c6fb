import { lstatSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digestOf } from '../../kernel/digest.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { shellWord } from '../../kernel/text.ts';
import { isWithin, realPath } from '../git/paths.ts';
import type { Repository } from '../git/types.ts';
import { type Environment, musterPlaces } from './places.ts';

export interface WorkshopName {
  repository: Repository;
  /** Names the run of one Muster process. */
  id: string;
  env?: Environment;
}

export type Layout = ReturnType<typeof layoutOf>;

export const MARK_VARIABLE = 'MUSTER_WORKSHOP';

/** Where a workshop keeps things. It follows from the name alone, so that a later process can find them. */
export function layoutOf({ repository, id, env = process.env }: WorkshopName) {
  const gitDir = realPath(repository.gitDir);
  const project = join(realPath(musterPlaces(env).cache), digestOf(gitDir).slice(0, 12));
  const key = digestOf([gitDir, id]).slice(0, 12);
  // Not under TMPDIR or HOME: the path of a socket holds only about 100 bytes.
  const tempRoot = join(realPath('/tmp'), `muster-${process.getuid?.()}`);
  return {
    key,
    mark: `${MARK_VARIABLE}=${key}`,
    home: join(project, 'work', key),
    setupCache: join(project, 'setup'),
    packages: join(project, 'packages'),
    tempRoot,
    temps: join(tempRoot, key),
  };
}

/** The files of one workspace. Only `dir` is within a confined process's reach. */
export const filesOf = ({ gitDir }: Repository, folder: string) => ({
  // Named as the project is, since `npm init`, `cargo init` and lockfiles take their name from the folder.
  dir: join(folder, 'tree', basename(dirname(gitDir)).replace(/[^\w.-]/g, '-')),
  index: join(folder, 'index'),
  record: join(folder, 'record.json'),
});

export function makeFolders(repository: Repository, { home, tempRoot, temps }: Layout) {
  if (isWithin(realPath(repository.root), home))
    throw new Refusal(
      'cache-in-repository',
      `Workspaces would be made inside the repository, at ${home}, where checks could pick up its files in place of their own.`,
      ['export XDG_CACHE_HOME=/var/tmp/cache-$USER'],
    );
  mkdirSync(tempRoot, { recursive: true, mode: 0o700 });
  const found = lstatSync(tempRoot);
  if (!found.isDirectory() || found.uid !== process.getuid?.())
    throw new Refusal('temp-not-yours', `${tempRoot} is not a folder of yours, so it is not safe to work in.`, [
      `sudo rm -r ${shellWord(tempRoot)}`,
    ]);
  for (const folder of [home, temps]) mkdirSync(folder, { recursive: true, mode: 0o700 });
}
