import { createHash } from 'node:crypto';
import { maskCredentials } from '../../kernel/credentials.ts';

const TAIL_BYTES = 64 * 1024;
// Masking needs the start of a credential that the tail would cut in two.
const KEPT_BYTES = TAIL_BYTES + 32 * 1024;
const NEWLINE = 10;

/** Keeps a digest of all the output, and only its end. */
export function outputRecord() {
  const digest = createHash('sha256');
  let chunks: Buffer[] = [];
  let size = 0;
  return {
    add(chunk: Buffer) {
      digest.update(chunk);
      chunks.push(chunk);
      size += chunk.length;
      if (size < 8 * KEPT_BYTES) return;
      chunks = [Buffer.concat(chunks).subarray(-KEPT_BYTES)];
      size = KEPT_BYTES;
    },
    finish() {
      const masked = Buffer.from(maskCredentials(Buffer.concat(chunks).subarray(-KEPT_BYTES).toString()));
      const tail = masked.subarray(-TAIL_BYTES).toString();
      return { tail: tail.replace(/^\uFFFD+/, ''), outputDigest: digest.digest('hex') };
    },
  };
}

/** Splits on `\n` only, and drops what a line holds beyond `maxBytes`. */
export function lineSplitter(maxBytes: number, onLine: (line: string) => void) {
  let parts: Buffer[] = [];
  let size = 0;
  function keep(part: Buffer) {
    const kept = part.subarray(0, maxBytes - size);
    if (kept.length > 0) parts.push(kept);
    size += kept.length;
  }
  function emit() {
    const line = Buffer.concat(parts).toString();
    parts = [];
    size = 0;
    onLine(line);
  }
  return {
    add(chunk: Buffer) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        if (size === 0) onLine(chunk.toString('utf8', start, Math.min(end, start + maxBytes)));
        else {
          keep(chunk.subarray(start, end));
          emit();
        }
        start = end + 1;
      }
      keep(chunk.subarray(start));
    },
    finish() {
      if (size > 0) emit();
    },
  };
}
