import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { entryAt, foldersAbove, isWithin } from '../git/paths.ts';
import type { Access } from '../workspace/types.ts';
import type { Rule } from './rules.ts';

/**
 * Rules for an agent's own state. A mount needs something to stand on, so what is missing is made first: a folder,
 * or for a frozen name with an extension a file that sets nothing.
 */
export function agentStateRules({ writable = [], frozen = [] }: Access): Rule[] {
  const write = (path: string): Rule => ({ path, allow: 'write' });
  const read = (path: string): Rule => ({ path, allow: 'read' });
  const isWritable = (path: string) => writable.some((folder) => isWithin(folder, path));
  for (const path of writable) if (!extname(path) && !entryAt(path)) mkdirSync(path, { recursive: true, mode: 0o700 });
  for (const path of frozen) if (isWritable(path) && !entryAt(path)) makeEmpty(path);

  // A folder with a rule of its own cannot be renamed out from under what it holds.
  const above = frozen.flatMap(foldersAbove).filter(isWritable);
  // Nothing can be mounted on a link, so a frozen one is kept by fixing the list of names in its folder.
  const linkFolders = [...above, ...frozen]
    .filter((path) => entryAt(path)?.isSymbolicLink() && isWritable(dirname(path)))
    .map((path) => dirname(path));
  const besideLinks = linkFolders.flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      entry.isSymbolicLink() ? [] : join(folder, entry.name),
    ),
  );
  return [...[...writable, ...above, ...besideLinks].map(write), ...[...linkFolders, ...frozen].map(read)];
}

function makeEmpty(path: string) {
  const extension = extname(path);
  mkdirSync(extension ? dirname(path) : path, { recursive: true, mode: 0o700 });
  if (extension) writeFileSync(path, extension.startsWith('.json') ? '{}\n' : '');
}
