import { type Entry, type Event, hasSeen, lastSeen, UNDO } from './event.ts';
import { fold } from './fold.ts';
import { evidenceFrom, judge } from './judge.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';
import { type Past, pastOf, refuseUndo } from './undo.ts';

// How many records away the standing of an event is followed. Beyond that it is taken as it stands now.
const FURTHEST = 40;

/** For each stream, where the first event lies that the writer of `event` had not seen. */
export function firstUnseen(event: Event, { db }: Reader) {
  const firsts = new Map<string, { id: string; position: number }>();
  const streamAfter = (name: string) =>
    db.get<{ stream: string }>('SELECT stream FROM events WHERE stream > ? ORDER BY stream LIMIT 1', name)?.stream;
  for (let stream = streamAfter(''); stream; stream = streamAfter(stream)) {
    const sql = 'SELECT id, position FROM events WHERE stream = ? AND seq > ? ORDER BY seq LIMIT 1';
    const first = db.get<{ id: string; position: number }>(sql, stream, lastSeen(event, stream));
    if (first) firsts.set(stream, first);
  }
  return firsts;
}

/**
 * Judges an event as the clone that wrote it did: by the events that it had, each with the standing that it had there.
 * Only the records that the rules ask for are worked out.
 */
export function judgeAsSeen(viewer: Event, reader: Reader, rules: Rules) {
  const merged = pastOf(reader);
  const hidden = firstUnseen(viewer, reader);
  const horizon = Math.min(...[...hidden.values()].map(({ position }) => position));
  const judged = new Map<string, Entry>();
  let depth = 0;

  function before(position: number): Past {
    const had = (entry: Entry) => entry.position < position && hasSeen(viewer, entry.event);
    return {
      entry: (id) => [merged.entry(id) ?? []].flat().filter(had).map(asItStood)[0],
      history: (id) => merged.history(id).filter(had).map(asItStood),
      readersAfter: (target) => [...merged.readersAfter(target)].filter(had).map(asItStood),
    };
  }

  function verdictOn(event: Event, past: Past) {
    const evidence = evidenceFrom((id) => fold(past.history(id), rules), past.entry);
    const refusal = judge(rules, event, evidence) ?? (event.type === UNDO ? refuseUndo(event, past, rules) : undefined);
    return { refusal, read: [...evidence.read.keys()] };
  }

  /** Whether the viewer knew of nothing before `entry` that its own writer did not. */
  const knewNoMore = ({ event, position }: Entry) =>
    [...firstUnseen(event, reader)].every(
      ([stream, first]) => first.position >= position || lastSeen(viewer, stream) <= lastSeen(event, stream),
    );

  function standingOf(entry: Entry): Entry['standing'] {
    const { event, standing, position } = entry;
    if (position < horizon || standing === 'unknown' || standing === 'refused') return standing;
    if (knewNoMore(entry)) return 'counted';
    if (depth === FURTHEST) return standing;
    depth++;
    const { refusal } = verdictOn(event, before(position));
    depth--;
    return !refusal ? 'counted' : rules.prevails(event, refusal) ? 'prevailed' : 'clash';
  }

  function asItStood(entry: Entry): Entry {
    const stood = judged.get(entry.id) ?? { ...entry, standing: standingOf(entry) };
    judged.set(entry.id, stood);
    return stood;
  }

  return verdictOn(viewer, before(Number.POSITIVE_INFINITY));
}
