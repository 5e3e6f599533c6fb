import { randomUUID } from 'node:crypto';
import { linkSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Refusal } from '../../kernel/refusal.ts';
import { changesBetween } from '../git/diff.ts';
import { SUBMODULE_MODE } from '../git/objects.ts';
import { entryAt, foldersAbove, literalPattern } from '../git/paths.ts';
import type { IndexGit } from '../git/private-index.ts';
import { asRecords, records } from '../git/run.ts';
import { overlayTree } from '../git/trees.ts';
import { filesOf } from './layout.ts';
import type { OutsideGit } from './outside-git.ts';

/** All that a snapshot needs to know of a workspace. It is kept on disk, in case the workspace is abandoned. */
export interface WorkspaceRecord {
  label?: string;
  head: string;
  content: string;
  copied: string[];
  setup?: {
    /** The files and folders that it made or changed. */
    made: string[];
    /** The snapshot just after it, if that differs from `content`. */
    tree?: string;
    /** On the file system's clock. */
    endedMs: number;
  };
}

const LITTER = [
  ...['node_modules', '__pycache__', '*.pyc', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.hypothesis', '.tox'],
  ...['.venv', '*.egg-info', '.coverage', '.nyc_output', '.eslintcache', '.DS_Store'],
].map((pattern) => `--exclude=${pattern}`);
// A folder with one of these is a build cache (cargo's `target`) or a virtualenv, whatever it is called.
const LITTER_TAGS = ['CACHEDIR.TAG', '.rustc_info.json', 'pyvenv.cfg'];

export async function snapshotOf(outside: OutsideGit, folder: string, record: WorkspaceRecord): Promise<string> {
  const tree = await treeOfFolder(outside, folder, record);
  if (!record.setup?.tree) return tree;
  const paths = (await changesBetween(outside.repository, record.setup.tree, tree)).map(({ path }) => path);
  return overlayTree(outside.repository, { onto: record.content, from: tree, paths });
}

// `git add` is not used: it would run git inside a nested repository, under that repository's config.
async function treeOfFolder(outside: OutsideGit, folder: string, record: WorkspaceRecord) {
  const { dir, index: pristine } = filesOf(outside.repository, folder);
  if (!entryAt(dir)?.isDirectory())
    throw new Refusal('workspace-lost', `The workspace ${dir} was removed or replaced.`);
  const file = `${pristine}-${randomUUID()}`;
  // Git replaces an index and never writes into it, and a link keeps the time that git compares files with.
  linkSync(pristine, file);
  try {
    const index = outside.on(dir, file);
    const [{ gone, changed }, excludes] = await Promise.all([trackedChanges(index, dir), litterExcludes(index)]);
    await index.remove(gone);
    const added = (await untrackedFiles(index, excludes, record.head)).filter(isWorkersFile(dir, record));
    const paths = [...changed, ...withoutTaggedFolders(added)];
    if (paths.length > 0) await index.run(['update-index', '--add', '--replace', '-z', '--stdin'], asRecords(paths));
    return await index.writeTree();
  } finally {
    rmSync(file, { force: true });
  }
}

/** The tracked files that may differ from the index. Nothing inside a submodule counts. */
export async function trackedChanges(index: IndexGit, dir: string) {
  const fields = records(await index.run(['diff-files', '--raw', '-z', '--no-renames', '--ignore-submodules=dirty']));
  const gone: string[] = [];
  const changed: string[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [summary = '', path = ''] = fields.slice(at, at + 2);
    const entry = entryAt(join(dir, path));
    if (summary.startsWith(`:${SUBMODULE_MODE}`) && entry?.isDirectory()) continue;
    (!summary.endsWith('D') && (entry?.isFile() || entry?.isSymbolicLink()) ? changed : gone).push(path);
  }
  return { gone, changed };
}

/** A project may track a `node_modules` on purpose, as a fixture. */
async function litterExcludes(index: IndexGit) {
  const tracked = records(await index.run(['ls-files', '-z', '--cached', '--ignored', '--exclude=node_modules']));
  const folders = new Set(tracked.flatMap(foldersAbove).filter((folder) => basename(folder) === 'node_modules'));
  return [...LITTER, ...[...folders].map((folder) => `--exclude=!/${literalPattern(folder)}`)];
}

/** Git lists a nested repository as one folder, but looks inside any folder in which the index has an entry. */
async function untrackedFiles(index: IndexGit, excludes: string[], anyId: string): Promise<string[]> {
  const listed = records(await index.run(['ls-files', '-z', '--others', '--exclude-standard', ...excludes]));
  const placeholders = listed.filter((path) => path.endsWith('/')).map((folder) => folder + randomUUID());
  if (placeholders.length === 0) return listed;
  await index.put(placeholders.map((path) => ({ path, mode: '100644', id: anyId })));
  const files = await untrackedFiles(index, excludes, anyId);
  await index.remove(placeholders);
  return files;
}

function isWorkersFile(dir: string, { copied, setup }: WorkspaceRecord) {
  const copies = new Set(copied);
  const made = new Set(setup?.made);
  return (path: string) => {
    if (copies.has(path)) return false;
    if (!setup || ![path, ...foldersAbove(path)].some((part) => made.has(part))) return true;
    return (entryAt(join(dir, path))?.ctimeMs ?? 0) >= setup.endedMs;
  };
}

function withoutTaggedFolders(paths: string[]) {
  const tagged = new Set(paths.filter((path) => LITTER_TAGS.includes(basename(path))).map((path) => dirname(path)));
  return paths.filter((path) => !foldersAbove(path).some((folder) => tagged.has(folder)));
}
