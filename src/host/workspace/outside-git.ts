import { shellWord } from '../../kernel/text.ts';
import { type IndexGit, privateIndex } from '../git/private-index.ts';
import { readSettings, type Setting } from '../git/settings.ts';
import type { Repository } from '../git/types.ts';
import type { Environment } from './places.ts';

/** Muster's own git on a worker's folder. It runs outside the sandbox, so it reads no config from that folder. */
export interface OutsideGit {
  repository: Repository;
  settings: Setting[];
  on(dir: string, index: string): IndexGit;
}

const FINDS_CONFIG = ['HOME', 'XDG_CONFIG_HOME', 'GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM'];

export async function outsideGit(repository: Repository, ownerEnv: Environment): Promise<OutsideGit> {
  const env = Object.fromEntries(FINDS_CONFIG.map((name) => [name, ownerEnv[name]]));
  const settings = await readSettings(repository, { env });
  // Git starts a filter in the work tree, where a script that it names would be the worker's. So each starts in the
  // owner's checkout. Git LFS runs nothing from its folder, and needs to see the file that it is given.
  const toOwner = `cd ${shellWord(repository.root).replaceAll('%', '%%')} || exit; unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE;`;
  const filters = settings
    .filter(({ key }) => /^filter\..+\.(clean|smudge|process)$/.test(key))
    .map(({ key, value }) => {
      const prefix = key.endsWith('.process') ? toOwner.replaceAll('%%', '%') : toOwner;
      return [key, /^$|^git[- ]lfs /.test(value) ? value : `${prefix} ${value}`];
    });
  const config = Object.fromEntries(filters);
  return { repository, settings, on: (dir, index) => privateIndex(repository, index, { cwd: dir, env, config }) };
}
