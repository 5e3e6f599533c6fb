import type * as v from 'valibot';
import type { Draft, Event } from '../ledger/event.ts';
import type { Evidence, LedgerRecord, SearchText, Tag, View } from '../ledger/rules.ts';
import type { Kind } from './kind.ts';

/**
 * Whose act an event is: `anyone`'s, a `machine`'s (signed by the Muster that saw it happen), or the `owner`'s.
 * It is derived from the event and the state, never stated by the writer.
 */
export type Authority = 'anyone' | 'machine' | 'owner';

export interface Circumstances {
  view: Evidence;
  event: Event;
}

type DataSchema = v.GenericSchema<object, object>;

interface Common<Shape extends LedgerRecord, Schema extends DataSchema> {
  type: string;
  on: Kind<Shape>;
  /** Use `v.object`, which lets fields of later versions pass, and no defaults: the line is what counts. */
  data: Schema;
  /** One line for the log, without the subject. */
  says(data: v.InferOutput<Schema>): string;
  /** Why it can never be undone. */
  permanent?: string;
  /**
   * It counts even when it loses a clash: it tells of something that has happened outside the ledger, or is a restraint
   * that no line may lift by claiming to be earlier.
   */
  prevails?: boolean | ((data: v.InferOutput<Schema>) => boolean);
  /** Whether undoing it now is the owner's act, though writing it was not. */
  undoNeedsOwner?(record: Shape, data: v.InferOutput<Schema>): boolean;
}

interface Creation<Shape extends LedgerRecord, Schema extends DataSchema> extends Common<Shape, Schema> {
  authority?: Authority | ((data: v.InferOutput<Schema>, view: View) => Authority);
  /** Throws a Refusal. */
  check?(data: v.InferOutput<Schema>, circumstances: Circumstances): void;
  create(data: v.InferOutput<Schema>, event: Event): Shape;
}

interface Change<Shape extends LedgerRecord, Schema extends DataSchema> extends Common<Shape, Schema> {
  authority?: Authority | ((record: Shape, data: v.InferOutput<Schema>, view: View) => Authority);
  /** Throws a Refusal. */
  check?(record: Shape, data: v.InferOutput<Schema>, circumstances: Circumstances): void;
  /** Returns a new record. After an undo it is run again with no `check`, so it must not assume one. */
  evolve(record: Shape, data: v.InferOutput<Schema>, event: Event): Shape;
}

export type Definition = Creation<LedgerRecord, DataSchema> | Change<LedgerRecord, DataSchema>;

/** Call it to get a draft. */
export interface EventType<Data extends object> {
  (subject: string, data: Data): Draft;
  definition: Definition;
  /** The data of each event of this type among `events`. */
  among(events: { event: Event }[]): { data: Data; event: Event }[];
}

function eventType<Data extends object>(definition: Definition): EventType<Data> {
  const { type } = definition;
  return Object.assign((subject: string, data: Data) => ({ type, subject, data: data as Draft['data'] }), {
    definition,
    among: (entries: { event: Event }[]) =>
      entries.filter(({ event }) => event.type === type).map(({ event }) => ({ data: event.data as Data, event })),
  });
}

export const defineCreation = <Shape extends LedgerRecord, Schema extends DataSchema>(
  definition: Creation<Shape, Schema>,
) => eventType<v.InferOutput<Schema>>(definition as unknown as Definition);

export const defineChange = <Shape extends LedgerRecord, Schema extends DataSchema>(
  definition: Change<Shape, Schema>,
) => eventType<v.InferOutput<Schema>>(definition as unknown as Definition);

/** A kind of record with its events, the lists it appears in, and its words for search. */
export interface Topic<Shape extends LedgerRecord = LedgerRecord> {
  kind: Kind<Shape>;
  events: { definition: Definition }[];
  tags?(record: Shape, view: View): Tag[];
  affected?(before: Shape | undefined, after: Shape | undefined): string[];
  text?(record: Shape): SearchText;
}
