import { closeSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';

const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

export function* chunksOf(path: string, start: number, end = Number.POSITIVE_INFINITY) {
  for (let at = start; at < end; ) {
    // Opened anew each time, so that a merge of thousands of streams holds no descriptors.
    const file = openSync(path, 'r');
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - at));
    const length = readSync(file, chunk, 0, chunk.length, at);
    closeSync(file);
    if (length === 0) return;
    at += length;
    yield chunk.subarray(0, length);
  }
}

/** Continues the checksum `crc` over a part of a file. */
export function crcOf(path: string, start: number, end: number, crc = 0) {
  for (const chunk of chunksOf(path, start, end)) crc = crc32(chunk, crc);
  return crc;
}

/** Each line with its `\n`; only the last can lack one. */
export function* splitLines(chunks: Iterable<Buffer>) {
  let parts: Buffer[] = [];
  for (const chunk of chunks) {
    let from = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, from)) {
      const last = chunk.subarray(from, end + 1);
      yield parts.length === 0 ? last : Buffer.concat([...parts, last]);
      parts = [];
      from = end + 1;
    }
    if (from < chunk.length) parts.push(chunk.subarray(from));
  }
  if (parts.length > 0) yield Buffer.concat(parts);
}

export const linesOf = (path: string, start: number, end?: number) => splitLines(chunksOf(path, start, end));

export const isWholeLine = (bytes: Buffer) => bytes.at(-1) === NEWLINE;
