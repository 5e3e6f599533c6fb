import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MUSTER_IDENTITY } from '../git/objects.ts';
import { git } from '../git/run.ts';
import { formatSettings, type Setting } from '../git/settings.ts';
import type { Repository } from '../git/types.ts';

// What git needs to see the files as they were checked out.
const CARRIED_OVER = /^core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode)$|^extensions\.objectformat$/;

/**
 * Returns the way to give a folder a `.git` of its own that borrows the owner's objects. A worker can read history
 * and commit there, and none of it reaches the owner's refs.
 */
export async function privateGitWriter(repository: Repository, settings: Setting[]) {
  const own = {
    'core.repositoryformatversion': settings.some(({ key }) => key === 'extensions.objectformat') ? '1' : '0',
    'user.name': MUSTER_IDENTITY.name,
    'user.email': MUSTER_IDENTITY.email,
    'commit.gpgsign': 'false',
    'core.fsmonitor': 'false',
    'gc.auto': '0',
  };
  const copied = ['shallow', 'info/exclude', 'info/attributes'].filter((name) =>
    existsSync(join(repository.gitDir, name)),
  );
  const files = {
    HEAD: 'ref: refs/heads/work\n',
    config: formatSettings([
      ...settings.filter(({ key }) => CARRIED_OVER.test(key)),
      ...Object.entries(own).map(([key, value]) => ({ key, value })),
    ]),
    'objects/info/alternates': `${join(repository.gitDir, 'objects')}\n`,
    // Builds take their version from `git describe`.
    'packed-refs': await git(repository, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags']),
    ...Object.fromEntries(copied.map((name) => [name, readFileSync(join(repository.gitDir, name), 'utf8')])),
  };
  return (dir: string, head: string) => {
    for (const [name, text] of Object.entries({ ...files, 'refs/heads/work': `${head}\n` })) {
      const file = join(dir, '.git', name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
  };
}
