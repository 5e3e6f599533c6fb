import { closeSync, constants, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { lineReader } from '../events.ts';
import { usage } from './events.ts';

const CHUNK_BYTES = 256 * 1024;

const read = lineReader(
  v.object({ payload: v.object({ type: v.literal('token_count'), info: v.object({ total_token_usage: usage }) }) }),
);

function sessionLogs(folder: string, depth = 3): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return depth > 0 ? sessionLogs(join(folder, entry.name), depth - 1) : [];
    return entry.isFile() && entry.name.endsWith('.jsonl') ? [join(folder, entry.name)] : [];
  });
}

/**
 * Codex prints its usage only at the end of a whole task, too late for a limit and never after an abort.
 * Its session logs have a running total. This gives their sum, reading only what was added since the last time.
 */
export function tokenMeter(home: string) {
  const logs = new Map<string, { offset: number; tokens: number }>();
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);

  function catchUp(path: string) {
    const log = logs.get(path) ?? { offset: 0, tokens: 0 };
    logs.set(path, log);
    const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      for (let size = CHUNK_BYTES; size === CHUNK_BYTES; ) {
        size = readSync(file, chunk, 0, CHUNK_BYTES, log.offset);
        const whole = chunk.subarray(0, size).lastIndexOf('\n') + 1;
        for (const line of chunk.toString('utf8', 0, whole).split('\n')) {
          if (line.includes('"token_count"')) log.tokens = read(line)?.payload.info.total_token_usage ?? log.tokens;
        }
        // A line longer than a chunk is no token count, and is passed over.
        log.offset += whole === 0 && size === CHUNK_BYTES ? size : whole;
      }
    } finally {
      closeSync(file);
    }
  }

  return () => {
    try {
      for (const path of sessionLogs(join(home, 'sessions'))) catchUp(path);
    } catch {
      // There is no log yet, or the agent removed it: the total so far stands.
    }
    return [...logs.values()].reduce((sum, log) => sum + log.tokens, 0);
  };
}
