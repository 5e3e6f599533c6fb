import { Refusal } from '../kernel/refusal.ts';
import { type Event, eventId, type Writer } from '../ledger/event.ts';
import type { Reader } from '../ledger/reader.ts';
import type { LedgerRecord, View } from '../ledger/rules.ts';

/** A kind of record. Its ids are `<prefix>-…`; a kind with a single record uses the prefix alone. */
export interface Kind<Shape extends LedgerRecord> {
  prefix: string;
  noun: string;
  /** The command that lists them. */
  listedBy: string;
  /** For records that exist before any event, such as the project. */
  initial?(id: string): Shape;
}

export const prefixOf = (id: string) => id.split('-', 1)[0] ?? '';

/** Who wrote something, and when. */
export interface Stamp extends Pick<Writer, 'by' | 'actor'> {
  at: string;
  event: string;
}

export const stampOf = (event: Event): Stamp => ({
  by: event.by,
  actor: event.actor,
  at: event.at,
  event: eventId(event),
});

export const describeWriter = ({ by, actor }: Pick<Writer, 'by' | 'actor'>) =>
  by === 'muster' ? 'Muster' : `${actor} (${by})`;

/** Sorts as the log does. */
export const orderOf = ({ clock, seq }: Event) => `${String(clock).padStart(16, '0')}${String(seq).padStart(10, '0')}`;

export function find<Shape extends LedgerRecord>(view: View, kind: Kind<Shape>, id: string): Shape {
  const record = prefixOf(id) === kind.prefix ? (view.get<Shape>(id) ?? kind.initial?.(id)) : undefined;
  if (!record) throw new Refusal('not-found', `There is no ${kind.noun} ${id}.`, [kind.listedBy]);
  return record;
}

/** The whole id for what someone typed: any unique beginning of one, with or without its prefix. */
export function resolveId(state: Reader, kind: Omit<Kind<LedgerRecord>, 'initial'>, typed: string) {
  const text = typed.trim().toLowerCase();
  const start = text.startsWith(`${kind.prefix}-`) ? text : `${kind.prefix}-${text}`;
  const [id, ...others] = text ? state.idsStartingWith(start, 6) : [];
  if (!id) throw new Refusal('not-found', `There is no ${kind.noun} ${typed}.`, [kind.listedBy]);
  if (others.length === 0 || id === start) return id;
  throw new Refusal('ambiguous-id', `${typed} could be ${[id, ...others].join(', ')}. Type more of it.`, [
    kind.listedBy,
  ]);
}

export const resolve = <Shape extends LedgerRecord>(state: Reader, kind: Kind<Shape>, typed: string) =>
  find(state, kind, resolveId(state, kind, typed));
