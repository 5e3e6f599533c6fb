import { randomUUID } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readlinkSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { Refusal } from '../../kernel/refusal.ts';
import { listEntries, resolveCommit, SUBMODULE_MODE } from '../git/objects.ts';
import { entryAt, isWithin } from '../git/paths.ts';
import { git, records } from '../git/run.ts';
import type { Repository } from '../git/types.ts';
import { makeWayTo } from './folders.ts';
import { type OutsideGit, outsideGit } from './outside-git.ts';
import type { Environment } from './places.ts';

/** Writes the files of `content` into `dir`, with each submodule's from the owner's copy of it. */
export async function checkOut(outside: OutsideGit, content: string, dir: string, index: string, env: Environment) {
  mkdirSync(dir, { recursive: true });
  await outside.on(dir, index).run(['read-tree', '--reset', '-u', '--end-of-options', content]);
  if (!entryAt(join(dir, '.gitmodules'))) return;
  for (const { path, mode, id } of await listEntries(outside.repository, content)) {
    if (mode !== SUBMODULE_MODE) continue;
    const root = join(outside.repository.root, path);
    const submodule = { root, gitDir: join(root, '.git') };
    if (!existsSync(submodule.gitDir) || !(await resolveCommit(submodule, id)))
      throw new Refusal(
        'submodule-missing',
        `Workspaces take the submodule ${path} from your checkout, which does not have its commit ${id.slice(0, 12)}.`,
        ['git submodule update --init --recursive'],
      );
    await checkOut(await outsideGit(submodule, env), id, join(dir, path), `${index}-${randomUUID()}`, env);
  }
}

/** Gives the worker's git an index at `head`, so that `git diff` shows what the folder holds beyond it. */
export async function indexAtHead(
  outside: OutsideGit,
  dir: string,
  index: string,
  checkout: { head: string; content: string },
) {
  const theirs = join(dir, '.git/index');
  copyFileSync(index, theirs);
  // Git trusts the size and time of a file only if they are older than the index.
  const { atime, mtime } = statSync(index);
  utimesSync(theirs, atime, mtime);
  if (checkout.content !== checkout.head)
    await outside.on(dir, theirs).run(['reset', '-q', '--intent-to-add', '--no-refresh', checkout.head, '--', '.']);
}

/** Copies the owner's untracked files that `copy` names, by path, folder or glob. Returns their paths. */
export async function copyListed(repository: Repository, patterns: string[], dir: string) {
  if (patterns.length === 0) return [];
  const args = ['ls-files', '-z', '--others', '--', ...patterns.map((pattern) => `:(glob)${pattern}`)];
  const listed = records(await git(repository, args, { env: { GIT_LITERAL_PATHSPECS: '0' } }));
  const sources = new Set(listed.map((path) => join(repository.root, path)));
  return listed.filter((path) => {
    const source = join(repository.root, path);
    const link = entryAt(source)?.isSymbolicLink() ? readlinkSync(source) : undefined;
    const target = link && !isAbsolute(link) ? join(dirname(source), link) : undefined;
    const isFile = statSync(source, { throwIfNoEntry: false })?.isFile();
    // A link to a file that is copied too, or to a folder of the project, means the same in the workspace.
    const keepsLink = link && target && (isFile ? sources.has(target) : isWithin(repository.root, target));
    if (!(isFile || keepsLink) || !makeWayTo(dir, path) || entryAt(join(dir, path))) return false;
    if (keepsLink) symlinkSync(link, join(dir, path));
    else copyFileSync(source, join(dir, path));
    return true;
  });
}
