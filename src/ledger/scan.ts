import { appendFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { isWholeLine, linesOf } from './byte-lines.ts';
import type { Event } from './event.ts';
import { decodeLine, type Location } from './events-table.ts';
import { streamFile } from './files.ts';
import { MAX_LINE_BYTES, parseLine } from './line.ts';
import { setTornAside } from './set-aside.ts';
import type { StreamRow } from './tables.ts';
import type { Vetting } from './vetting/vetting.ts';

export interface Located extends Location {
  event: Event;
  /** Its signature, if it has one, has been found valid already. */
  vetted?: boolean;
}

function placeInStream(event: Event, row: StreamRow) {
  if (event.stream !== row.name) return 'wrong-stream';
  return event.seq <= row.seq || event.clock < row.clock ? 'out-of-order' : event;
}

/**
 * Yields a stream's events from where `row` stands, moving `row` along. A command that was cut off before its last
 * event was never acknowledged, and is set aside whole. Unless `readOnly`, it runs inside the write lock.
 */
export function* scanStream(
  dir: string,
  row: StreamRow,
  report: (line: number, code: string) => void,
  readOnly: boolean,
  vetting?: Vetting,
) {
  const path = streamFile(dir, row.name);
  const next = { ...row };
  let command: Located[] = [];
  let breaks: number[] = [];
  let torn = false;

  for (const read of linesOf(path, row.size)) {
    const text = read.length > MAX_LINE_BYTES ? undefined : decodeLine(read);
    const vetted = vetting?.isSound(path, next.size);
    const parsed = text === undefined ? 'too-long' : vetted ? (JSON.parse(text) as Event) : parseLine(text);
    const whole = isWholeLine(read);
    torn = !whole && typeof parsed === 'string';
    if (torn) break;
    if (!whole && !readOnly) appendFileSync(path, '\n');
    const bytes = whole ? read : Buffer.concat([read, Buffer.from('\n')]);
    const location = { start: next.size, length: bytes.length, line: ++next.lines };
    next.size += bytes.length;
    next.crc = crc32(bytes, next.crc);

    const event = typeof parsed === 'string' ? parsed : placeInStream(parsed, next);
    if (typeof event !== 'string') {
      if (event.seq !== next.seq + 1 || event.prev !== next.head) breaks.push(location.line);
      Object.assign(next, { seq: event.seq, clock: event.clock, head: event.hash });
      command.push({ event, vetted, ...location });
      if (event.rest) continue;
    } else if (text?.trim() !== '') report(location.line, event);

    for (const line of breaks) report(line, 'broken-chain');
    Object.assign(row, next);
    yield* command;
    command = [];
    breaks = [];
    if (!whole) break;
  }
  if (!readOnly && (torn || command.length > 0)) setTornAside(dir, row);
}
