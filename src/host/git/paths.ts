import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export const isWithin = (folder: string, path: string) => path === folder || path.startsWith(join(folder, '/'));

/** Undefined for anything that cannot be reached. */
export function entryAt(path: string) {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The path with its links resolved, as far as it exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return join(realPath(dirname(path)), basename(path));
  }
}

/** `a` and `a/b` for `a/b/c`. */
export const foldersAbove = (path: string) =>
  [...path.matchAll(/(?<=.)\/(?=.)/gs)].map(({ index }) => path.slice(0, index));

export const isVirtualenv = (folder: string) => entryAt(join(folder, 'pyvenv.cfg')) !== undefined;

/** A path as a pattern of .gitignore that matches nothing else. */
export const literalPattern = (path: string) => path.replace(/[*?[\\]/g, '\\$&');

export const isGlob = (pattern: string) => /[*?[]/.test(pattern);
