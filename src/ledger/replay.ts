import { Refusal } from '../kernel/refusal.ts';
import { clashOf } from './clash.ts';
import { counts, type Entry, type Event, eventId, NO_CONSENT, needsLaterFormat, UNDO } from './event.ts';
import type { Location } from './events-table.ts';
import { fold } from './fold.ts';
import { evidenceFrom, judge } from './judge.ts';
import { pinsOf } from './pins.ts';
import type { Reader } from './reader.ts';
import { RecordsWriter } from './records-writer.ts';
import type { Rules } from './rules.ts';
import { signerOf } from './signature.ts';
import { pastOf, refuseUndo } from './undo.ts';

/** Judges events in order and brings the index up to them. A write and a replay both go through `apply`. */
export class Replay {
  readonly #reader: Reader;
  readonly #rules: Rules;
  readonly #records: RecordsWriter;
  #position: number;

  constructor(reader: Reader, rules: Rules) {
    this.#reader = reader;
    this.#rules = rules;
    this.#records = new RecordsWriter(reader, rules);
    this.#position = reader.length;
  }

  /** Returns the refusal, if the event does not simply count. */
  apply(event: Event, { start, length, line }: Location, signer = signerOf) {
    const reader = this.#reader;
    const { subject } = event;
    const evidence = evidenceFrom(
      (id) => reader.get(id),
      (id) => reader.entry(id),
    );
    const known = !needsLaterFormat(event) && this.#rules.knows(event);
    const rival = known ? this.#refuseRival(event) : undefined;
    const fault = known
      ? (rival ??
        judge(this.#rules, event, evidence, signer) ??
        (event.type === UNDO ? refuseUndo(event, pastOf(reader), this.#rules) : undefined))
      : new Refusal('unknown-event', `This version of Muster does not know events of type ${event.type}.`);
    const refusal = fault ?? this.#refuseWithoutConsent(event);
    const mayClash = fault && known && !rival && !this.#rules.needsConsent(event);
    const clash = mayClash ? clashOf(event, evidence.read.keys(), reader, this.#rules) : undefined;
    const against = clash?.against ?? [];
    const standing = known ? this.#standing(event, refusal, against) : 'unknown';
    const counted = counts({ standing });

    const position = ++this.#position;
    reader.db.run(
      'INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[position, eventId(event), event.stream, event.seq, event.clock, subject, start, length, line, standing],
      refusal ? JSON.stringify({ code: refusal.code, message: refusal.message, against }) : null,
      counted && event.type === UNDO ? String(event.data.event) : null,
    );
    for (const id of clash?.read ?? (counted ? evidence.read.keys() : []))
      if (id !== subject) reader.db.run('INSERT INTO reads VALUES (?, ?)', id, position);
    if (needsLaterFormat(event)) this.#refold(subject);
    if (!counted) return refusal;

    const pin = this.#rules.pin(event);
    if (pin) reader.db.run('REPLACE INTO pins VALUES (?, ?)', ...pin);
    if (event.type === UNDO || standing === 'prevailed') this.#refold(subject);
    else this.#records.put(subject, this.#rules.evolve(reader.get(subject), event));
    return refusal;
  }

  /** Takes back every event after `position`, so that late arrivals can go before them. */
  rewind(position: number) {
    const { db } = this.#reader;
    const subjects = db.all<{ subject: string }>('SELECT subject FROM events WHERE position > ?', position);
    db.run('DELETE FROM events WHERE position > ?', position);
    db.run('DELETE FROM reads WHERE position > ?', position);
    this.#position = position;
    for (const subject of new Set(subjects.map((row) => row.subject))) this.#refold(subject);
  }

  flush() {
    this.#records.flush();
  }

  #standing(event: Event, refusal: Refusal | undefined, against: string[]): Entry['standing'] {
    if (!refusal) return 'counted';
    if (against.length === 0) return 'refused';
    return this.#rules.prevails(event, refusal) ? 'prevailed' : 'clash';
  }

  #refold(subject: string) {
    this.#records.put(subject, fold(this.#reader.history(subject), this.#rules));
  }

  #refuseWithoutConsent(event: Event) {
    if (!this.#rules.needsConsent(event)) return undefined;
    const [name = '', value] = this.#rules.pin(event) ?? [];
    if (pinsOf(this.#reader)[name] === value) return undefined;
    return new Refusal(NO_CONSENT, 'It counts only once someone has accepted it in this clone.', ['muster owner']);
  }

  #refuseRival(event: Event) {
    const [name, value] = this.#rules.pin(event) ?? [];
    if (!name || (pinsOf(this.#reader)[name] ?? value) === value) return undefined;
    return new Refusal('rival-founding', `This ledger already has its ${name}, and this event names another.`, [
      'muster doctor',
    ]);
  }
}
