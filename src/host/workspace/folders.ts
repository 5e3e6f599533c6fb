import { constants, mkdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { entryAt, foldersAbove, isWithin, realPath } from '../git/paths.ts';
import { capture } from '../process/capture.ts';

/** Follows no link, and gets past folders that a tool left read-only. */
export async function removeFolders(...folders: string[]) {
  const script = 'rm -rf -- "$@" || { find "$@" -type d ! -perm -700 -exec chmod u+rwx {} \\; ; rm -rf -- "$@"; }';
  if (folders.length > 0) await capture('/bin/sh', ['-c', script, 'remove', ...folders]);
}

/** Makes the folders that `path` needs under `root`. False when a link or a file stands in for one of them. */
export function makeWayTo(root: string, path: string) {
  for (const folder of foldersAbove(path).map((above) => join(root, above))) {
    if (!entryAt(folder)) mkdirSync(folder);
    else if (!entryAt(folder)?.isDirectory()) return false;
  }
  return true;
}

/** The start of a regular file inside `folder`. */
export async function readInside(folder: string, path: string, maxBytes: number) {
  const wanted = resolve(folder, path);
  if (!isWithin(folder, wanted)) return undefined;
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const file = await open(wanted, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(
    () => undefined,
  );
  if (!file) return undefined;
  try {
    const found = await file.stat();
    if (!found.isFile() || realPath(wanted) !== wanted || entryAt(wanted)?.ino !== found.ino) return undefined;
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(Math.min(found.size, maxBytes)) });
    return buffer.toString('utf8', 0, bytesRead);
  } finally {
    await file.close();
  }
}
