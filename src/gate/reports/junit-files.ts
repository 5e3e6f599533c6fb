import { lstat, readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { readJunit } from './junit.ts';
import { combined } from './report.ts';

const NEVER_REPORTS = new Set(['node_modules', '.git', '.venv', 'venv', 'vendor', 'deps', 'incremental']);
const REPORT_PATH = /junit|xunit|report|result|(?:^|\/)TEST-/i;
const MOST_FOLDERS = 5000;
const MOST_BYTES = 32 * 1024 * 1024;

/** The JUnit files that `command` wrote in `dir` after `since`. Its processes have ended, and no link is followed. */
export async function readJunitFiles(dir: string, command: string, since: number) {
  const reports = [];
  const folders = [dir];
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && !NEVER_REPORTS.has(entry.name) && folders.length < MOST_FOLDERS) folders.push(path);
      if (!entry.isFile() || !entry.name.endsWith('.xml')) continue;
      if (!REPORT_PATH.test(relative(dir, path)) && !command.includes(entry.name)) continue;
      const { ctimeMs, size } = await lstat(path);
      if (ctimeMs > since && size <= MOST_BYTES) reports.push(readJunit(await readFile(path, 'utf8').catch(() => '')));
    }
  }
  return combined(reports.filter((report) => report !== undefined));
}
