import { codeOf, messageOf, Refusal } from '../kernel/refusal.ts';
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

/** A failure of the disk or the index says nothing about the event, and must not be kept as a judgement of it. */
function orElse<Result>(attempt: () => Result, fallback: (error: unknown) => Result) {
  try {
    return attempt();
  } catch (error) {
    if (/^(SQLITE_|E[A-Z]+$)/.test(codeOf(error) ?? '')) throw error;
    return fallback(error);
  }
}

/** For replay. A write whose rule stumbles is never made, but a line that is in the log must not lock the ledger. */
export const neverThrowing = (rules: Rules): Rules => ({
  ...rules,
  evolve: (record, event) =>
    orElse(
      () => rules.evolve(record, event),
      () => record,
    ),
  tags: (record, view) =>
    orElse(
      () => rules.tags(record, view),
      () => [],
    ),
  affected: (before, after) =>
    orElse(
      () => rules.affected(before, after),
      () => [],
    ),
  text: (record) =>
    orElse(
      () => rules.text(record),
      () => undefined,
    ),
});

/** A line that makes a rule stumble is refused like any other. */
export function judge(rules: Rules, event: Event, evidence: Evidence, signer = signerOf) {
  return orElse(
    () => rules.judge(event, evidence, (project) => signer(event, project)),
    (error) => new Refusal('invalid-event', messageOf(error)),
  );
}
