import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const EXTENSION = '.jsonl';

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
    const state = name.endsWith(EXTENSION) && fileState(join(logDir(dir), name));
    if (state) files.set(name.slice(0, -EXTENSION.length), state);
  }
  return files;
}
