import { appendFileSync, closeSync, fdatasyncSync, fsyncSync, ftruncateSync, openSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { Refusal } from '../kernel/refusal.ts';
import { type Draft, type Event, FORMAT, type Writer } from './event.ts';
import { fileState, logDir, stampAt, streamFile } from './files.ts';
import { formatLine, isWellFormed, MAX_LINE_BYTES, seal } from './line.ts';
import { markOwnStream, ownStream } from './own-stream.ts';
import { keepPins } from './pins.ts';
import type { Reader } from './reader.ts';
import { Replay } from './replay.ts';
import type { Evidence, Rules } from './rules.ts';
import { type SigningKey, signEvent } from './signature.ts';
import { rebuildIfReached, type StreamRow, saveStream } from './tables.ts';

/** Says who writes a draft and what signs it, given the state just before it. */
export type Author = (
  draft: Draft,
  evidence: Evidence,
) => { writer: Writer; signing?: { key: SigningKey; project: string } };

/** Text with half a character in it has no canonical form; undefined members are no part of the line. */
const asStored = (data: Draft['data']): Draft['data'] =>
  JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value)));

function writeDurably(dir: string, stream: StreamRow, parts: Iterable<Buffer>) {
  const file = openSync(streamFile(dir, stream.name), 'a');
  try {
    for (const part of parts) appendFileSync(file, part);
    fdatasyncSync(file);
  } catch (error) {
    ftruncateSync(file, stream.size);
    throw error;
  } finally {
    closeSync(file);
  }
  if (stream.size > 0) return;
  const folder = openSync(logDir(dir), 'r');
  fsyncSync(folder);
  closeSync(folder);
}

/** Adds bytes that were written elsewhere to a stream, for the next read to judge. Call with the write lock held. */
export function extendStream(reader: Reader, stream: StreamRow, parts: Iterable<Buffer>) {
  writeDurably(reader.dir, stream, parts);
  reader.appended.set(stream.name, fileState(streamFile(reader.dir, stream.name))?.stamp ?? '');
}

/** A line that could not be read back is never written. */
function refuseLine(event: Event, line: Buffer) {
  if (line.length > MAX_LINE_BYTES)
    return new Refusal('too-large', 'One record can hold 4 MiB at most; attach long text as a file.', [
      'muster artifact add <path>',
    ]);
  return isWellFormed(event)
    ? undefined
    : new Refusal('invalid', 'A name in that event is too long, or its data is nested too deep.');
}

/** Seals and judges every draft, and throws the first refusal. Nothing reaches the log before `write` is called. */
export function prepareAppend(reader: Reader, rules: Rules, drafts: Draft[], author: Author, now: number) {
  const stream = ownStream(reader);
  const others = reader.heads().filter((head) => head.stream !== stream.name);
  const shared = {
    v: FORMAT,
    stream: stream.name,
    // Time keeps late arrivals near the end of the order, where they are cheap to fit in; the count keeps causes first.
    clock: Math.max(now, reader.events.last().clock + 1),
    at: new Date(now).toISOString(),
    ...(others.length > 0 && { seen: Object.fromEntries(others.map((head) => [head.stream, head.seq])) }),
  };
  const replay = new Replay(reader, rules);
  const next = { ...stream, clock: shared.clock };
  const first = reader.length + 1;
  const lines: Buffer[] = [];

  const events = drafts.map((draft, index): Event => {
    const { writer, signing } = author(draft, reader);
    const rest = drafts.length - index - 1;
    const unsigned = {
      seq: ++next.seq,
      prev: next.head,
      ...shared,
      ...writer,
      ...draft,
      data: asStored(draft.data),
      ...(rest > 0 && { rest }),
    };
    const text = formatLine(seal(signing ? signEvent(unsigned, signing.key, signing.project) : unsigned));
    const line = Buffer.from(text);
    // Read back, so that the rules get to the last detail what they will get on replay.
    const event: Event = JSON.parse(text);
    reader.events.unwritten.set(first + index, line);
    const refusal =
      refuseLine(event, line) ?? replay.apply(event, { start: next.size, length: line.length, line: ++next.lines });
    if (refusal) throw Object.assign(refusal, { draftIndex: index });
    lines.push(line);
    Object.assign(next, { size: next.size + line.length, crc: crc32(line, next.crc), head: event.hash });
    // The draft's own data, so that a large write does not hold everything twice.
    return Object.assign(event, shared, { data: draft.data });
  });
  replay.flush();

  return {
    events,
    write: () => writeDurably(reader.dir, stream, lines),
    /** Brings the caches up to the write. Whatever fails here, the next command makes good from the log. */
    settle() {
      markOwnStream(reader.dir, stream.name, next.size, 'r+');
      keepPins(reader);
      rebuildIfReached(reader.db, shared.clock);
      saveStream(reader.db, { ...next, stamp: stampAt(streamFile(reader.dir, stream.name), next.size) });
    },
  };
}
