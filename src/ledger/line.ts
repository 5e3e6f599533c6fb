import * as v from 'valibot';
import { canonicalJson, digestOf } from '../kernel/digest.ts';
import { type Event, WRITER_KINDS } from './event.ts';

export const MAX_LINE_BYTES = 4 * 1024 * 1024;

const name = v.pipe(v.string(), v.regex(/^[^\0]{1,200}$/));
const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const envelope = v.object({
  v: whole,
  stream: name,
  seq: v.pipe(whole, v.minValue(1)),
  prev: v.nullable(v.string()),
  clock: whole,
  at: name,
  by: v.picklist(WRITER_KINDS),
  actor: name,
  via: name,
  type: name,
  subject: name,
  data: v.custom(isObject),
  seen: v.optional(v.custom((seen) => isObject(seen) && Object.values(seen).every((seq) => v.is(whole, seq)))),
  rest: v.optional(whole),
  needs: v.optional(whole),
  sig: v.optional(v.object({ key: v.string(), value: v.string() })),
  hash: v.string(),
});

// A stated limit, or whether a line could be hashed would depend on the reader's stack.
const MAX_DEPTH = 64;

const isWithinDepth = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (depth > 0 && Object.values(value).every((member) => isWithinDepth(member, depth - 1)));

export const isWellFormed = (value: unknown): value is Event =>
  v.is(envelope, value) && isWithinDepth(value, MAX_DEPTH);

export const seal = (unsealed: Omit<Event, 'hash'>): Event => ({ ...unsealed, hash: digestOf(unsealed) });

export const formatLine = (event: Event) => `${canonicalJson(event)}\n`;

/** The event on a line, with its unknown fields, or why there is none. */
export function parseLine(line: string): Event | 'not-json' | 'not-an-event' | 'wrong-hash' {
  try {
    const event = JSON.parse(line);
    if (!isWellFormed(event)) return 'not-an-event';
    return digestOf({ ...event, hash: undefined }) === event.hash ? event : 'wrong-hash';
  } catch {
    return 'not-json';
  }
}
