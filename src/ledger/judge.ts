import { messageOf, Refusal } from '../kernel/refusal.ts';
import type { Entry, Event } from './event.ts';
import type { Evidence, LedgerRecord, Rules } from './rules.ts';
import { signerOf } from './signature.ts';

/** Evidence in which each record is what `lookUp` says, asked for once. */
export function evidenceFrom(
  lookUp: (id: string) => LedgerRecord | undefined,
  entry: (id: string) => Entry | undefined,
) {
  const read = new Map<string, LedgerRecord | undefined>();
  const get = <Found extends LedgerRecord>(id: string) => {
    if (!read.has(id)) read.set(id, lookUp(id));
    return read.get(id) as Found | undefined;
  };
  return { get, entry, read };
}

/** Never throws: a line that makes a rule stumble is refused like any other. */
export function judge(rules: Rules, event: Event, evidence: Evidence) {
  try {
    return rules.judge(event, evidence, (project) => signerOf(event, project));
  } catch (error) {
    return new Refusal('invalid-event', messageOf(error));
  }
}
