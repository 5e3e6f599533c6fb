/** The newest log format that this version understands. */
export const FORMAT = 1;

export const WRITER_KINDS = ['person', 'agent', 'muster'] as const;

export interface Writer {
  by: (typeof WRITER_KINDS)[number];
  actor: string;
  /** The surface it came through, such as cli or mcp. */
  via: string;
}

/** What a command decides. An event changes one record, its subject, so a record is a fold of its own events. */
export interface Draft {
  type: string;
  subject: string;
  data: Record<string, unknown>;
}

export interface Event extends Draft, Writer {
  v: number;
  stream: string;
  seq: number;
  prev: string | null;
  clock: number;
  at: string;
  /** The last `seq` of each other stream that the writer had. */
  seen?: Record<string, number>;
  /** How many more events of the same command follow. */
  rest?: number;
  /** The format that a reader needs before it may complete the subject. */
  needs?: number;
  sig?: { key: string; value: string };
  hash: string;
}

/**
 * How replay judged an event. A `clash` was right when written, but lost to an event that its writer had not seen;
 * one that `prevailed` met the same and counts even so.
 */
export type Standing = 'counted' | 'prevailed' | 'clash' | 'refused' | 'unknown';

export interface Objection {
  code: string;
  message: string;
  /** The events it clashed with. */
  against?: string[];
}

/** The objection to an event that lacks nothing else. See `Rules.needsConsent`. */
export const NO_CONSENT = 'no-consent';

/** An event in its place in the order. */
export interface Entry {
  id: string;
  position: number;
  event: Event;
  standing: Standing;
  objection?: Objection;
}

/** The one type that the ledger itself understands; `data.event` is the id of the event it annuls. */
export const UNDO = 'undo';

/** Its meaning may be beyond this version, so it never counts; but its subject is marked, and cannot be completed. */
export const needsLaterFormat = (event: Event) => (event.needs ?? 0) > FORMAT;

export const eventId = (event: Pick<Event, 'hash'>) => `e-${event.hash.slice(0, 16)}`;

export const counts = ({ standing }: Pick<Entry, 'standing'>) => standing === 'counted' || standing === 'prevailed';

type Place = Pick<Event, 'clock' | 'stream' | 'seq'>;

export const compareEvents = (a: Place, b: Place) =>
  a.clock - b.clock || (a.stream === b.stream ? a.seq - b.seq : a.stream < b.stream ? -1 : 1);

/** How far into a stream the writer of `event` had read. */
export function lastSeen({ stream: own, seq, seen = {} }: Event, stream: string) {
  if (stream === own) return seq - 1;
  return (Object.hasOwn(seen, stream) && seen[stream]) || 0;
}

export const hasSeen = (event: Event, other: Event) => other.seq <= lastSeen(event, other.stream);
