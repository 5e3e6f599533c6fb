import { existsSync, mkdirSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { chunksOf, crcOf } from './byte-lines.ts';
import { replaceFile, streamFile } from './files.ts';
import type { StreamRow } from './tables.ts';

/** Copies a stream from one of its lines on. The copy is named by its content, so doing it twice keeps one. */
export function keepAside(dir: string, folder: 'torn' | 'damaged', { name, size, lines }: StreamRow) {
  const stream = streamFile(dir, name);
  const kept = join(dir, folder, `${name}.${lines + 1}.${crcOf(stream, size, Number.POSITIVE_INFINITY).toString(16)}`);
  mkdirSync(join(dir, folder), { recursive: true });
  replaceFile(kept, chunksOf(stream, size));
  return kept;
}

/** Takes off whatever follows the part of a stream that `row` has read. */
export function setTornAside(dir: string, row: StreamRow) {
  keepAside(dir, 'torn', row);
  truncateSync(streamFile(dir, row.name), row.size);
}

export function tornLines(dir: string) {
  const folder = join(dir, 'torn');
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const [, stream, line] = /^([^.]+)\.(\d+)\.[0-9a-f]+$/.exec(name) ?? [];
    return stream ? [{ file: streamFile(dir, stream), line: Number(line), keptIn: join(folder, name) }] : [];
  });
}
