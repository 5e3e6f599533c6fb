import { crcOf } from './byte-lines.ts';
import { compareEvents } from './event.ts';
import { type FileState, stampAt, streamFile, streamFiles } from './files.ts';
import { neverThrowing } from './judge.ts';
import { keepPins, pinsHaveChanged } from './pins.ts';
import type { Reader } from './reader.ts';
import { Replay } from './replay.ts';
import type { Rules } from './rules.ts';
import { type Located, scanStream } from './scan.ts';
import { signerOf } from './signature.ts';
import {
  emptyStream,
  rebuildIfReached,
  resetTables,
  type StreamRow,
  saveStream,
  streamRows,
  versionOf,
} from './tables.ts';
import { Vetting } from './vetting/vetting.ts';

// Past the year 9999 a clock may only count up by one, so that no line can use up the numbers that are left.
const LATEST_TIME = Date.UTC(10_000, 0);

function hasOnlyGrown({ dir, appended }: Reader, row: StreamRow, file: FileState | undefined) {
  if (!file || file.size < row.size) return false;
  if (file.stamp === row.stamp || file.stamp === appended.get(row.name)) return true;
  return crcOf(streamFile(dir, row.name), 0, row.size) === row.crc;
}

function* mergeInOrder(sources: Iterator<Located>[]) {
  const heads = sources.flatMap((source) => {
    const first = source.next();
    return first.done ? [] : [{ source, located: first.value }];
  });
  while (heads.length > 0) {
    const least = heads.reduce((a, b) => (compareEvents(a.located.event, b.located.event) < 0 ? a : b));
    yield least.located;
    const following = least.source.next();
    if (following.done) heads.splice(heads.indexOf(least), 1);
    else least.located = following.value;
  }
}

/** The arrivals, merged with the indexed events that sort after the first of them, which are taken back first. */
function withOvertaken(arrivals: Generator<Located>, reader: Reader, replay: Replay): Iterable<Located> {
  const first = arrivals.next();
  if (first.done) return [];
  const { clock, stream, seq } = first.value.event;
  const sql = 'SELECT position FROM events WHERE (clock, stream, seq) < (?, ?, ?) ORDER BY position DESC LIMIT 1';
  const position = reader.db.get<{ position: number }>(sql, clock, stream, seq)?.position ?? 0;
  const overtaken = reader.events.rows('WHERE position > ? ORDER BY position', position);
  replay.rewind(position);
  function* again() {
    for (const row of overtaken) yield { ...row, event: reader.events.read(row) };
  }
  return mergeInOrder([[first.value].values(), arrivals, again()]);
}

function replayArrivals(
  reader: Reader,
  rules: Rules,
  changed: StreamRow[],
  vetting: Vetting,
  onProgress: (bytesRead: number) => void,
) {
  const { db, dir } = reader;
  const report = (stream: string, line: number, code: string) =>
    db.run('REPLACE INTO damage VALUES (?, ?, ?)', stream, line, code);
  const arrivals = mergeInOrder(
    changed.map((row) => scanStream(dir, row, (line, code) => report(row.name, line, code), reader.readOnly, vetting)),
  );
  const replay = new Replay(reader, neverThrowing(rules));
  const inOrder = withOvertaken(arrivals, reader, replay);
  let { clock } = reader.events.last();
  let bytesRead = 0;
  for (const located of inOrder) {
    const { event } = located;
    if (event.clock > Math.max(LATEST_TIME, clock + 1)) {
      report(event.stream, located.line, 'clock-too-far');
      db.run('REPLACE INTO too_far VALUES (?)', event.clock);
      continue;
    }
    clock = event.clock;
    replay.apply(event, located, (_, project) => {
      vetting.begin(project);
      return located.vetted && project === vetting.project ? event.sig?.key : signerOf(event, project);
    });
    bytesRead += located.length;
    onProgress(bytesRead);
  }
  replay.flush();
  keepPins(reader);
  rebuildIfReached(db, clock);
}

export interface CatchUp {
  /** Of the rules and tables. An index made by any other version is rebuilt. */
  version: number;
  rebuild?: boolean;
  onProgress?(bytesRead: number, bytesInAll: number): void;
}

/**
 * Makes the index equal to a full replay of the log, reading only what is new when it can, and says whether that
 * changed anything. Runs inside the write lock.
 */
export function catchUp(reader: Reader, rules: Rules, { version, onProgress, rebuild: asked }: CatchUp) {
  const { db, dir } = reader;
  const files = streamFiles(dir);
  const usable = versionOf(db) === version;
  if (usable) keepPins(reader);
  const rebuild =
    asked ||
    !usable ||
    pinsHaveChanged(reader) ||
    !streamRows(db).every((row) => hasOnlyGrown(reader, row, files.get(row.name)));
  if (rebuild) resetTables(db, version);
  const known = new Map(streamRows(db).map((row) => [row.name, row]));
  const changed = [...files]
    .filter(([name, file]) => known.get(name)?.stamp !== file.stamp)
    .map(([name]) => known.get(name) ?? emptyStream(name));
  if (changed.length === 0) return rebuild;

  const parts = changed.map(({ name, size }) => ({
    path: streamFile(dir, name),
    start: size,
    end: files.get(name)?.size ?? size,
  }));
  const bytesInAll = parts.reduce((sum, { start, end }) => sum + end - start, 0);
  const vetting = new Vetting(parts);
  try {
    replayArrivals(reader, rules, changed, vetting, (bytesRead) => onProgress?.(bytesRead, bytesInAll));
  } finally {
    vetting.end();
  }
  for (const row of changed) saveStream(db, { ...row, stamp: stampAt(streamFile(dir, row.name), row.size) });
  return true;
}
