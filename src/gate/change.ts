import { randomUUID } from 'node:crypto';
import { SUBMODULE_MODE } from '../host/git/objects.ts';
import { git, records } from '../host/git/run.ts';
import type { FileChange, Repository } from '../host/git/types.ts';

export interface ChangedFile extends FileChange {
  /** The text on each side: empty where the file is absent or `unread`. */
  before: string;
  after: string;
  /** Too large to hold in memory beside the others. */
  unread?: true;
}

const MOST_FILE_BYTES = 2 * 1024 * 1024;
const MOST_BYTES = 32 * 1024 * 1024;
const STATUSES: Record<string, FileChange['status']> = { A: 'added', D: 'deleted' };
const NONE = /^0+$/;

/** The texts of as many blobs as fit, the smallest first. */
async function readTexts(repository: Repository, ids: string[]) {
  const mark = randomUUID();
  const read = (wanted: string[]) =>
    git(repository, ['cat-file', `--batch=${mark}%(objectname)`], { input: wanted.join('\n'), maxBytes: MOST_BYTES });
  let batch = await read(ids);
  if (Buffer.byteLength(batch) > MOST_BYTES) {
    const listing = await git(repository, ['cat-file', '--batch-check=%(objectsize) %(objectname)'], {
      input: ids.join('\n'),
    });
    const sized = listing.split('\n').map((row) => ({ size: Number.parseInt(row, 10) + 200, id: row.split(' ')[1] }));
    let total = 0;
    const fits = ({ size }: { size: number }) => {
      total += size;
      return size <= MOST_FILE_BYTES && total <= MOST_BYTES;
    };
    const small = sized.filter(({ id }) => id).sort((a, b) => a.size - b.size);
    batch = await read(small.filter(fits).map(({ id }) => id as string));
  }
  const entries = batch.split(mark).map((entry): [string, string] => {
    const header = entry.indexOf('\n');
    return [entry.slice(0, header), entry.slice(header + 1, -1)];
  });
  return new Map(entries);
}

const clean = (text = '') => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');

/** What differs between two trees, with the text of both sides, in two git processes. */
export async function readChange(repository: Repository, from: string, to: string): Promise<ChangedFile[]> {
  const fields = records(
    await git(repository, ['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules=none', from, to, '--']),
  );
  const rows = fields.flatMap((path, at) => {
    if (at % 2 === 0) return [];
    const [oldMode, newMode, oldId = '', newId = '', letter = ''] = (fields[at - 1] ?? '').slice(1).split(' ');
    const blob = (mode: string | undefined, id: string) => (mode === SUBMODULE_MODE || NONE.test(id) ? '' : id);
    return { path, status: STATUSES[letter] ?? 'modified', oldId: blob(oldMode, oldId), newId: blob(newMode, newId) };
  });
  const ids = [...new Set(rows.flatMap(({ oldId, newId }) => [oldId, newId]))].filter(Boolean);
  const texts = ids.length > 0 ? await readTexts(repository, ids) : new Map<string, string>();
  return rows.map(({ path, status, oldId, newId }) => ({
    path,
    status,
    before: clean(texts.get(oldId)),
    after: clean(texts.get(newId)),
    ...([oldId, newId].some((id) => id && !texts.has(id)) && { unread: true as const }),
  }));
}

export const pathsOf = (files: { path: string }[]) => files.map(({ path }) => path);
