import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commitTree, listEntries } from './objects.ts';
import { privateIndex } from './private-index.ts';
import { git, gitFailure, records, tryGit } from './run.ts';
import { readSettings } from './settings.ts';
import type { Repository } from './types.ts';

/** The tree `onto`, with the files at `paths` as they are in `from`. One that `from` lacks is removed. */
export async function overlayTree(
  repository: Repository,
  { onto, from, paths }: { onto: string; from: string; paths: string[] },
): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'muster-index-'));
  try {
    const index = privateIndex(repository, join(folder, 'index'));
    await index.run(['read-tree', onto]);
    const missing = new Set(paths);
    const entries = (await listEntries(repository, from)).filter(({ path }) => missing.delete(path));
    await index.remove([...missing]);
    await index.put(entries);
    return await index.writeTree();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Cherry-picks what changed from `base` to `commit`. A path in conflict stays as it is in `onto`. */
export async function applyChange(
  repository: Repository,
  { onto, base, commit }: { onto: string; base: string; commit: string },
): Promise<{ tree: string; conflicts: string[] }> {
  const trees = await git(repository, ['rev-parse', ...[onto, base, commit].map((rev) => `${rev}^{tree}`)]);
  const [ontoTree = '', baseTree = '', changedTree = ''] = trees.split('\n');
  if (ontoTree === baseTree) return { tree: changedTree, conflicts: [] };

  // Before git 2.40 merge-tree cannot be told its base, so each side is made a child of it.
  const side = (tree: string) => commitTree(repository, { tree, parent: base, message: 'One side of a merge' });
  const [ours, theirs, config] = await Promise.all([side(ontoTree), side(changedTree), mergeConfig(repository)]);
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs];
  const merge = await tryGit(repository, args, { config });
  const [tree, ...unmerged] = records(merge.stdout);
  if (!tree) throw gitFailure('merge-tree', merge);
  if (merge.exitCode === 0) return { tree, conflicts: [] };

  const changed = async (...flags: string[]) =>
    records(await git(repository, ['diff-tree', '-r', '-z', ...flags, baseTree, changedTree]));
  // A conflict over a renamed folder names no file.
  if (unmerged.length === 0) return { tree: ontoTree, conflicts: await changed('--name-only') };
  // A file that is in the way of a folder is set aside as `path~side`.
  const conflicts = new Set(unmerged.map((path) => path.replace(`~${ours}`, '').replace(`~${theirs}`, '')));
  const renames = await changed('--name-status', '-M', '--diff-filter=R');
  for (let at = 0; at < renames.length; at += 3) {
    const [, source = '', target = ''] = renames.slice(at, at + 3);
    if (conflicts.has(target)) conflicts.add(source);
  }
  const kept = await overlayTree(repository, { onto: tree, from: ontoTree, paths: [...unmerged, ...conflicts] });
  return { tree: kept, conflicts: [...conflicts].sort() };
}

/** A custom merge driver may build or install what it merges, so git's own text merge stands in for each. */
async function mergeConfig(repository: Repository) {
  const drivers = (await readSettings(repository)).filter(({ key }) => /^merge\..+\.driver$/.test(key));
  return {
    ...Object.fromEntries(drivers.map(({ key }) => [key, 'git merge-file -q %A %O %B || exit 1'])),
    'merge.renormalize': 'false',
    'merge.directoryRenames': 'conflict',
  };
}
