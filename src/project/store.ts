import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, mkdirSync, renameSync, rmSync, type Stats, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { tooLarge } from '../host/text-file.ts';
import { codeOf, messageOf, Refusal } from '../kernel/refusal.ts';
import { storeDir, storedFile } from './store-paths.ts';

export const MAX_STORED_BYTES = 2 ** 30;

interface Stored {
  digest: string;
  bytes: number;
}

async function copyIn(stateDir: string, path: string) {
  const partial = join(storeDir(stateDir), `partial-${randomUUID()}`);
  const hash = createHash('sha256');
  let bytes = 0;
  async function* measured() {
    for await (const chunk of createReadStream(path)) {
      bytes += chunk.length;
      if (bytes > MAX_STORED_BYTES) throw tooLarge(path, MAX_STORED_BYTES);
      hash.update(chunk);
      yield chunk;
    }
  }
  try {
    mkdirSync(dirname(partial), { recursive: true });
    await pipeline(measured, createWriteStream(partial, { flush: true, mode: 0o444 }));
    const digest = hash.digest('hex');
    renameSync(partial, storedFile(stateDir, digest));
    return { digest, bytes };
  } catch (error) {
    rmSync(partial, { force: true });
    throw error instanceof Refusal ? error : new Refusal('cannot-store', `Cannot store ${path}: ${messageOf(error)}.`);
  }
}

/** Keeps a copy of a file under its digest. The store stays in this clone: sync does not carry it. */
export async function storeFile(stateDir: string, path: string): Promise<Stored> {
  const unreadable = (cause: string) => new Refusal('unreadable-file', `Cannot read ${path}: ${cause}.`);
  let stats: Stats;
  try {
    stats = statSync(path);
  } catch (error) {
    throw unreadable(codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error));
  }
  if (!stats.isFile()) throw unreadable(stats.isDirectory() ? 'it is a folder' : 'it is not a plain file');
  if (stats.size > MAX_STORED_BYTES) throw tooLarge(path, MAX_STORED_BYTES);
  return copyIn(stateDir, path);
}
