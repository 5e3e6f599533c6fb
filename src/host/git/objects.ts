import { askGit, git, records, tryGit } from './run.ts';
import type { Repository } from './types.ts';

export const resolveCommit = async (repository: Repository, rev: string) =>
  (await askGit(repository, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${rev}^{commit}`]))?.trim();

export const treeOf = async (repository: Repository, commit: string) =>
  (await git(repository, ['rev-parse', '--verify', '--end-of-options', `${commit}^{tree}`])).trim();

export const isAncestor = async (repository: Repository, ancestor: string, descendant: string) =>
  (await askGit(repository, ['merge-base', '--is-ancestor', '--end-of-options', ancestor, descendant])) !== undefined;

/** False, too, for a commit that is not in this clone. */
export const isOn = async (repository: Repository, commit: string, head: string) =>
  !!(await resolveCommit(repository, commit)) && isAncestor(repository, commit, head);

/** Undefined when the two share no history. */
export const mergeBase = async (repository: Repository, a: string, b: string) =>
  (await askGit(repository, ['merge-base', '--end-of-options', a, b]))?.trim();

/** `null` deletes the ref. */
export async function setRef(repository: Repository, ref: string, commit: string | null) {
  await git(repository, ['update-ref', ...(commit === null ? ['-d', '--', ref] : ['--', ref, commit])], {
    config: { 'core.filesRefLockTimeout': '5000', 'core.packedRefsTimeout': '5000' },
  });
}

export interface TreeEntry {
  path: string;
  mode: string;
  id: string;
}

export const SUBMODULE_MODE = '160000';

export async function listEntries(repository: Repository, treeish: string): Promise<TreeEntry[]> {
  return records(await git(repository, ['ls-tree', '-r', '-z', '--end-of-options', treeish])).map((record) => {
    const tab = record.indexOf('\t');
    const [mode = '', , id = ''] = record.slice(0, tab).split(' ');
    return { path: record.slice(tab + 1), mode, id };
  });
}

export const listFiles = async (repository: Repository, treeish: string) =>
  (await listEntries(repository, treeish)).map(({ path }) => path);

/** Undefined when the tree has no file at that path. */
export async function readBlob(repository: Repository, treeish: string, path: string) {
  const { exitCode, stdout } = await tryGit(repository, ['cat-file', 'blob', '--', `${treeish}:${path}`]);
  if (exitCode === 0) return stdout;
  // A tree that is not there must not pass for a tree without the file.
  await treeOf(repository, treeish);
  return undefined;
}

export interface NewCommit {
  tree: string;
  parent: string;
  message: string;
}

export const MUSTER_IDENTITY = { name: 'Muster', email: 'muster@localhost' };

const FIXED = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, MUSTER_IDENTITY.name],
    [`GIT_${role}_EMAIL`, MUSTER_IDENTITY.email],
    [`GIT_${role}_DATE`, '2000-01-01T00:00:00Z'],
  ]),
);

/** What `git commit-tree` needs to store a message as it is; git itself refuses a NUL. */
export const messageOptions = (message: string) => ({
  input: message.replaceAll('\0', '').replace(/\n?$/, '\n'),
  config: { 'i18n.commitEncoding': 'UTF-8' },
});

/** A commit for Muster's own use: the same input always gives the same hash. */
export async function commitTree(
  repository: Repository,
  { tree, parent, message }: Omit<NewCommit, 'parent'> & { parent?: string },
) {
  const args = ['commit-tree', '--no-gpg-sign', ...(parent ? ['-p', parent] : []), tree];
  return (await git(repository, args, { ...messageOptions(message), env: FIXED })).trim();
}
