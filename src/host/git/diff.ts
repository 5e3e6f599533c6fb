import { git, records } from './run.ts';
import { overlayTree } from './trees.ts';
import type { FileChange, Repository } from './types.ts';

const DIFF = ['diff-tree', '-r', '--no-renames', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none'];
const STATUS: Record<string, FileChange['status']> = { A: 'added', D: 'deleted' };

export async function changesBetween(repository: Repository, from: string, to: string): Promise<FileChange[]> {
  const fields = records(await git(repository, [...DIFF, '--name-status', '-z', from, to, '--']));
  return fields.flatMap((path, at) => (at % 2 ? { path, status: STATUS[fields[at - 1] ?? ''] ?? 'modified' } : []));
}

// More paths than this may not fit on a command line.
const MOST_PATH_ARGUMENTS = 200;

/** A patch longer than `maxBytes` is cut, and ends with a line that says so. Empty `paths` give an empty patch. */
export async function patchBetween(
  repository: Repository,
  from: string,
  to: string,
  { paths, maxBytes = 64 << 20 }: { paths?: string[]; maxBytes?: number } = {},
): Promise<string> {
  if (paths?.length === 0) return '';
  if (paths && paths.length > MOST_PATH_ARGUMENTS)
    return patchBetween(repository, from, await overlayTree(repository, { onto: from, from: to, paths }), { maxBytes });
  const patch = await git(repository, [...DIFF, '-p', from, to, '--', ...(paths ?? [])], { maxBytes });
  if (Buffer.byteLength(patch) <= maxBytes) return patch;
  return `${Buffer.from(patch).toString('utf8', 0, maxBytes)}\n[The patch is cut here, after ${maxBytes} bytes.]\n`;
}

export async function diffStat(repository: Repository, from: string, to: string) {
  const rows = records(await git(repository, [...DIFF, '--numstat', '-z', from, to, '--']));
  // A binary file has "-" for both counts.
  const sum = (column: number) => rows.reduce((total, row) => total + (Number(row.split('\t')[column]) || 0), 0);
  return { files: rows.length, added: sum(0), removed: sum(1) };
}
