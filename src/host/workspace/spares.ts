import { statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sha256 } from '../../kernel/digest.ts';
import { changesBetween } from '../git/diff.ts';
import { entryAt, isWithin, literalPattern } from '../git/paths.ts';
import { capture } from '../process/capture.ts';
import { removeFolders } from './folders.ts';
import { filesOf } from './layout.ts';
import type { OutsideGit } from './outside-git.ts';
import type { Installed } from './setup.ts';

// About 400 files. Fewer are written anew as quickly as they are put right.
const WORTH_KEEPING_INDEX_BYTES = 32 * 1024;

/** The folder of a closed workspace, as whatever ran there left it. */
export interface Spare {
  folder: string;
  content: string;
  packages: Installed | undefined;
}

const handOverFile = (folder: string) => join(folder, 'handed-over');

/** With inode numbers, so that folders which changed places show too. */
async function listingOf(dir: string, paths: string[]) {
  const args = [...paths.map((path) => `./${path}`), '-exec', 'ls', '-diq', '{}', '+'];
  const { exitCode, stdout } = await capture('find', args, { cwd: dir, env: { PATH: process.env.PATH, LC_ALL: 'C' } });
  return exitCode === 0
    ? sha256(
        stdout
          .split('\n')
          .map((line) => line.trim())
          .sort()
          .join('\n'),
      )
    : undefined;
}

/** Call just before the workspace is used. Gives what may be kept of it afterwards, if that is worth it. */
export async function markAsClean(outside: OutsideGit, folder: string, content: string, installed?: Installed) {
  const { dir, index } = filesOf(outside.repository, folder);
  if (entryAt(join(dir, '.gitmodules')) || (!installed && statSync(index).size < WORTH_KEEPING_INDEX_BYTES))
    return undefined;
  const packages = installed && { ...installed, listing: installed.listing ?? (await listingOf(dir, installed.made)) };
  writeFileSync(handOverFile(folder), content);
  // A file system that counts whole seconds could hide a change.
  return statSync(handOverFile(folder)).mtimeMs % 1000 === 0 ? undefined : { folder, content, packages };
}

/** Deletes every file that was made or touched since the hand-over, by its change time, which no program can set back. */
async function deleteTouched(folder: string, dir: string) {
  const touched = `-cnewer "$1"`;
  const unwanted = `-ipath '*/.git' -o -ipath '*/.git/*' -o ${touched} \\( ! -type d -o -empty \\)`;
  const oddFolder = `-type d ${touched} ! -perm 755 ! -perm "$2"`;
  const script = `find . -depth \\( ${unwanted} \\) -delete -o ${oddFolder} -print`;
  const usualMode = (statSync(folder).mode & 0o7777).toString(8);
  const { exitCode, stdout } = await capture('/bin/sh', ['-c', script, 'find', handOverFile(folder), usualMode], {
    cwd: dir,
  });
  return exitCode === 0 && stdout === '';
}

async function putRight(outside: OutsideGit, spare: Spare, content: string): Promise<Spare | undefined> {
  const { dir, index } = filesOf(outside.repository, spare.folder);
  const made = spare.packages?.made ?? [];
  if (!entryAt(dir)?.isDirectory()) return undefined;
  const [changes, deleted] = await Promise.all([
    changesBetween(outside.repository, spare.content, content),
    deleteTouched(spare.folder, dir),
  ]);
  const meetsPackages = (path: string) =>
    made.some((own) => isWithin(join(dir, own), join(dir, path)) || isWithin(join(dir, path), join(dir, own)));
  // Attributes decide how the unchanged files are written too.
  const needsFreshStart = ({ path }: { path: string }) => basename(path) === '.gitattributes' || meetsPackages(path);
  if (!deleted || changes.some(needsFreshStart)) return undefined;
  const intact = spare.packages?.listing && spare.packages.listing === (await listingOf(dir, made));
  const kept = intact ? made.map((path) => `--exclude=/${literalPattern(path)}`) : [];
  await outside.on(dir, index).run(['clean', '-ffdxq', ...kept]);
  return intact ? spare : { ...spare, packages: undefined };
}

/**
 * Leaves in a spare only files that nothing has touched, so that a checkout of `content` writes just the rest. On any
 * doubt the spare is removed instead.
 */
export async function reclaim(outside: OutsideGit, spare: Spare, content: string) {
  const reclaimed = await putRight(outside, spare, content).catch(() => undefined);
  if (!reclaimed) await removeFolders(spare.folder);
  return reclaimed;
}
