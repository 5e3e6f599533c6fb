import { appendFileSync, closeSync, fsyncSync, openSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

const EXTENSION = '.jsonl';

/** Safe as a file name on any system, and sorted alike by JavaScript and SQLite. */
export const isStreamName = (name: string) => /^[a-z0-9][a-z0-9_-]{0,63}$/.test(name);
const holdsStream = (file: string) => file.endsWith(EXTENSION) && isStreamName(file.slice(0, -EXTENSION.length));

export const logDir = (dir: string) => join(dir, 'log');
export const streamFile = (dir: string, stream: string) => join(dir, 'log', stream + EXTENSION);

export interface FileState {
  size: number;
  /** Changes with every write to the file, and cannot be set back. */
  stamp: string;
}

export function fileState(path: string): FileState | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? { size: stats.size, stamp: `${stats.size}:${stats.ino}:${stats.ctimeMs}` } : undefined;
}

export function streamFiles(dir: string) {
  const files = new Map<string, FileState>();
  for (const name of readdirSync(logDir(dir))) {
    const state = holdsStream(name) && fileState(join(logDir(dir), name));
    if (state) files.set(name.slice(0, -EXTENSION.length), state);
  }
  return files;
}

/** Files that look like streams but are passed over for their names, as a file manager's copy would be. */
export const strayFiles = (dir: string) =>
  readdirSync(logDir(dir)).filter((name) => name.endsWith(EXTENSION) && !holdsStream(name));

/** Whole or not at all. Call with a lock held, since the draft's name is fixed. */
export function replaceFile(path: string, parts: Iterable<string | Buffer>) {
  const file = openSync(`${path}.new`, 'w');
  try {
    for (const part of parts) appendFileSync(file, part);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
  renameSync(`${path}.new`, path);
}

/** The stamp to keep for a file that was read up to `size`; none if it has grown since. */
export function stampAt(path: string, size: number) {
  const state = fileState(path);
  return state?.size === size ? state.stamp : '';
}
