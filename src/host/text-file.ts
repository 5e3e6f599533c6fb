import { readFileSync, statSync } from 'node:fs';
import { codeOf, messageOf, Refusal } from '../kernel/refusal.ts';

/** Drops a BOM. Other encodings are refused, since reading them as UTF-8 would garble them silently. */
export function decodeText(bytes: Uint8Array, name: string) {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Refused below.
  }
  throw new Refusal('not-utf8', `${name} is not UTF-8 text. Save it as UTF-8 and try again.`);
}

export const tooLarge = (name: string, maxBytes: number) =>
  new Refusal(
    'too-large',
    `${name} is larger than the limit of ${maxBytes >= 2 ** 20 ? `${maxBytes / 2 ** 20} MiB` : `${maxBytes / 1024} KiB`}.`,
  );

export function readUserFile(path: string, maxBytes: number) {
  try {
    if (statSync(path).size <= maxBytes) return readFileSync(path);
  } catch (error) {
    const cause =
      { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[codeOf(error) ?? ''] ?? messageOf(error);
    throw new Refusal('unreadable-file', `Cannot read ${path}: ${cause}.`);
  }
  throw tooLarge(path, maxBytes);
}
