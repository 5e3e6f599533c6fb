import {
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { entryAt } from '../git/paths.ts';
import { records } from '../git/run.ts';
import { tryLock } from '../lock.ts';
import { capture } from '../process/capture.ts';
import { makeWayTo, removeFolders } from './folders.ts';

const MOST_ENTRIES = 6;
// Toolchains and unpinned packages change under a key that stays the same.
const MOST_AGE_MS = 7 * 24 * 3600_000;

/** One stored result of set-up. */
interface Stored {
  /** Where it was made. */
  dir: string;
  made: string[];
  /** The files and links that hold that path, as the scripts of a virtualenv and editable installs do. */
  mentions: string[];
}

export const lockOf = (entry: string) => join(dirname(entry), '../locks', basename(entry));

/** Copies, never links: a worker may edit what it is given. */
async function copyPaths(paths: string[], from: string, to: string) {
  if (!paths.every((path) => makeWayTo(to, path))) return false;
  await removeFolders(...paths.map((path) => join(to, path)).filter(entryAt));
  const script = 'to=$1; shift; for path; do cp -pRP "./$path" "$to/$path" || exit; done';
  return (await capture('/bin/sh', ['-c', script, 'copy', to, ...paths], { cwd: from })).exitCode === 0;
}

/** Undefined when a compiled file holds the path, which then cannot safely be changed. */
async function mentionsOf(dir: string, copy: string) {
  const [files, links] = await Promise.all([
    capture('find', ['.', '-type', 'f', '-exec', 'grep', '-lF', '--null', '-e', dir, '{}', '+'], {
      cwd: copy,
      env: { PATH: process.env.PATH, LC_ALL: 'C' },
    }),
    capture('find', ['.', '-type', 'l', '-print0'], { cwd: copy }),
  ]);
  const holders = records(files.stdout);
  const isCompiled = (path: string) => !path.endsWith('.pyc') && readFileSync(join(copy, path)).includes(0);
  if (files.stderr || links.stderr || holders.some(isCompiled)) return undefined;
  return [...holders, ...records(links.stdout).filter((path) => readlinkSync(join(copy, path)).includes(dir))];
}

/** Keeps what set-up made in `dir`. A result that cannot be moved to another folder is not kept. */
export async function store(entry: string, dir: string, made: string[]) {
  const files = join(entry, 'files');
  await removeFolders(entry);
  mkdirSync(files, { recursive: true });
  const mentions = (await copyPaths(made, dir, files)) && (await mentionsOf(dir, files));
  if (!mentions) {
    await removeFolders(entry);
    return false;
  }
  writeFileSync(join(entry, 'partial'), JSON.stringify({ dir, made, mentions } satisfies Stored));
  renameSync(join(entry, 'partial'), join(entry, 'stored.json'));
  await evict(dirname(entry));
  return true;
}

/** Puts a stored result into `dir` as if it had been made there. Returns what it made, or undefined on a miss. */
export async function restore(entry: string, dir: string) {
  const description = join(entry, 'stored.json');
  if (Date.now() - (entryAt(description)?.mtimeMs ?? 0) > MOST_AGE_MS) return undefined;
  const stored: Stored = JSON.parse(readFileSync(description, 'utf8'));
  // Compiled Python stores the length of a path beside it.
  if (stored.dir.length !== dir.length) return undefined;
  if (!(await copyPaths(stored.made, join(entry, 'files'), dir))) {
    await removeFolders(entry, ...stored.made.filter((path) => makeWayTo(dir, path)).map((path) => join(dir, path)));
    return undefined;
  }
  const bytes = (text: string) => Buffer.from(text).toString('latin1');
  for (const path of stored.mentions.map((mention) => join(dir, mention))) {
    const found = entryAt(path);
    const old = found?.isSymbolicLink() ? readlinkSync(path, 'latin1') : readFileSync(path, 'latin1');
    const moved = Buffer.from(
      old.replaceAll(bytes(stored.dir), () => bytes(dir)),
      'latin1',
    );
    rmSync(path);
    if (found?.isSymbolicLink()) symlinkSync(moved, path);
    else writeFileSync(path, moved, { mode: found?.mode });
  }
  utimesSync(entry, new Date(), new Date());
  return stored.made;
}

async function evict(entries: string) {
  const byLastUse = readdirSync(entries)
    .map((name) => ({ entry: join(entries, name), used: entryAt(join(entries, name))?.mtimeMs ?? 0 }))
    .sort((a, b) => b.used - a.used);
  for (const { entry } of byLastUse.slice(MOST_ENTRIES)) {
    const release = tryLock(lockOf(entry));
    if (!release) continue;
    rmSync(join(entry, 'stored.json'), { force: true });
    await removeFolders(entry);
    release();
  }
}
