import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { uncommittedPaths } from './checkout.ts';
import { entryAt, foldersAbove } from './paths.ts';
import type { FileChange, Repository } from './types.ts';

/** The owner's files that these changes would overwrite. Git itself would overwrite ignored ones without a word. */
export async function collisionsWith(checkout: Repository, changes: FileChange[]) {
  const at = (path: string) => entryAt(join(checkout.root, path));
  const edited = new Set(await uncommittedPaths(checkout, 'no'));
  const colliding = changes.map(({ path }) => path).filter((path) => edited.has(path));

  // By inode, since on a file system that ignores case a renamed file is found under its new name too.
  const leaving = new Set(changes.filter(({ status }) => status === 'deleted').map(({ path }) => at(path)?.ino));
  function staying(path: string): string[] {
    const entry = at(path);
    if (!entry || leaving.has(entry.ino)) return [];
    if (!entry.isDirectory()) return [path];
    return readdirSync(join(checkout.root, path)).flatMap((name) => staying(`${path}/${name}`));
  }
  const inTheWay = changes
    .filter(({ status }) => status === 'added')
    .flatMap(({ path }) => staying(foldersAbove(path).find((folder) => !at(folder)?.isDirectory()) ?? path));
  return [...new Set([...colliding, ...inTheWay])].sort();
}
