import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { needing } from '../../../domain/records/artifacts/model.ts';
import type { Reader } from '../../../ledger/reader.ts';
import { storeDir } from '../../../project/store-paths.ts';

// A file is stored before its record is written, so a new one may only seem unused.
const SETTLES_MS = 60_000;

export const filesIn = (dir: string) =>
  (existsSync(dir) ? readdirSync(dir) : []).flatMap((name) => {
    const stats = statSync(join(dir, name), { throwIfNoEntry: false });
    return stats?.isFile() ? { name, bytes: stats.size, changed: stats.mtimeMs } : [];
  });

export const unusedFiles = (state: Reader) =>
  filesIn(storeDir(state.dir)).filter(
    ({ name, changed }) => changed < Date.now() - SETTLES_MS && state.count(needing(name)) === 0,
  );
