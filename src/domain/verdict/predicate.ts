import { digestOf } from '../../kernel/digest.ts';
import type { Entry } from '../../ledger/event.ts';
import { roundsIn } from '../proof/views.ts';
import { statusOf, type Unit } from '../work/model.ts';

export const PREDICATE_TYPE = 'urn:muster:verdict:1';

function terminalOf({ done, retired, provenOrder, ending }: Unit) {
  if (retired) return 'AbortedByHuman';
  return ending?.terminal ?? (provenOrder && !done ? 'Succeeded' : null);
}

/**
 * One digest in base64url for all of a unit's receipts, and no status beside a tree: so 100,000 units fit in the
 * 16 MiB that GitHub attests. The keys are in canonical order.
 */
export function entryOf({ record: unit, history }: { record: Unit; history: Entry[] }) {
  const { id, done } = unit;
  // An event's hash covers its receipts already, and to hash them again would double the time.
  const hashes = history.flatMap((entry) => (roundsIn([entry])[0]?.receipts.length ? entry.event.hash : []));
  const receipts = hashes.length > 0 ? Buffer.from(digestOf(hashes), 'hex').toString('base64url') : null;
  return done?.tree
    ? { id, receipts, terminal: 'Succeeded', tree: done.tree }
    : { id, receipts, status: statusOf(unit), terminal: terminalOf(unit) };
}
