import type { Refusal } from '../kernel/refusal.ts';
import type { Entry, Event } from './event.ts';

export interface LedgerRecord {
  id: string;
}

/** State by key. Rules get nothing wider, so they cost the same at any size and can be asked about the past. */
export interface View {
  get<Found extends LedgerRecord>(id: string): Found | undefined;
}

export interface Evidence extends View {
  entry(id: string): Entry | undefined;
}

/** A list that a record appears in, and its sort key there. A tag with a `/` is expected to have few holders. */
export type Tag = [name: string, sort: string];

export interface SearchText {
  title: string;
  body: string;
}

/** What the ledger needs from a domain. Every function is pure. */
export interface Rules {
  knows(event: Event): boolean;
  /** `signer` gives the key whose signature on the event is valid for that project. */
  judge(event: Event, evidence: Evidence, signer: (project: string) => string | undefined): Refusal | undefined;
  /** Also given each event that needs a later format, unjudged, so that it can mark the record. */
  evolve(record: LedgerRecord | undefined, event: Event): LedgerRecord | undefined;
  /** Whether it counts even though it loses a clash with this refusal. */
  prevails(event: Event, refusal: Refusal): boolean;
  /** A name and value that, once counted in this clone, no event can displace by claiming to be earlier. */
  pin(event: Event): [name: string, value: string] | undefined;
  /** Whether it counts only in a clone that holds its pin already, which takes someone's consent there. */
  needsConsent(event: Event): boolean;
  tags(record: LedgerRecord, view: View): Tag[];
  /** Tags whose holders have tags of their own that depend on this change. */
  affected(before: LedgerRecord | undefined, after: LedgerRecord | undefined): string[];
  text(record: LedgerRecord): SearchText | undefined;
}
