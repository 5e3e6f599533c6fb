import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from './run.ts';

const MOST_FILES = 2000;
const MOST_BYTES = 128 * 1024 * 1024;
const WRITES_BETWEEN_PRUNINGS = 100;

export type Store = ReturnType<typeof openStore>;

/** Results that outlive the process. It is a cache: whatever cannot be read or written is run again. */
export function openStore(gitDir: string) {
  const dir = join(gitDir, 'muster', 'results');
  let writes = 0;

  function prune() {
    const files = readdirSync(dir).map((name) => ({ path: join(dir, name), stats: statSync(join(dir, name)) }));
    let bytes = 0;
    for (const [newer, { path, stats }] of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs).entries()) {
      bytes += stats.size;
      if (newer >= MOST_FILES || bytes > MOST_BYTES) rmSync(path, { force: true });
    }
  }

  return {
    read(key: string): Run | undefined {
      try {
        return JSON.parse(readFileSync(join(dir, `${key}.json`), 'utf8'));
      } catch {
        return undefined;
      }
    },
    write(key: string, run: Run) {
      try {
        const draft = join(dir, randomUUID());
        mkdirSync(dir, { recursive: true });
        writeFileSync(draft, JSON.stringify(run));
        renameSync(draft, join(dir, `${key}.json`));
        if (writes++ % WRITES_BETWEEN_PRUNINGS === 0) prune();
      } catch {
        // See above.
      }
    },
  };
}
