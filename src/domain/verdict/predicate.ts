import { digestOf } from '../../kernel/digest.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Reader } from '../../ledger/reader.ts';
import { roundsIn } from '../proof/views.ts';
import { statusOf, type Unit } from '../work/model.ts';
import { everyUnit } from './every-unit.ts';

export const PREDICATE_TYPE = 'urn:muster:verdict:1';
/** The most that GitHub attests. */
export const MOST_PREDICATE_BYTES = 16 * 1024 * 1024;
const ROOM_FOR_THE_REST = 1024;

function terminalOf({ done, retired, provenOrder, ending }: Unit) {
  if (retired) return 'AbortedByHuman';
  return ending?.terminal ?? (provenOrder && !done ? 'Succeeded' : null);
}

/** One digest in base64url for all of a unit's receipts, and no status beside a tree: so 100,000 units fit the limit. */
function entryOf(unit: Unit, state: Reader) {
  const { id, done } = unit;
  const all = roundsIn(state.history(id)).flatMap((round) => round.receipts);
  const receipts = all.length > 0 ? Buffer.from(digestOf(all), 'hex').toString('base64url') : null;
  return done?.tree
    ? { id, receipts, terminal: 'Succeeded', tree: done.tree }
    : { id, receipts, status: statusOf(unit), terminal: terminalOf(unit) };
}

/** What the ledger says of every unit, by id. */
export function unitEntries(state: Reader, mostBytes = MOST_PREDICATE_BYTES) {
  const entries: ReturnType<typeof entryOf>[] = [];
  let bytes = ROOM_FOR_THE_REST;
  for (const unit of everyUnit(state)) {
    const entry = entryOf(unit, state);
    bytes += JSON.stringify(entry).length + 1;
    if (bytes > mostBytes)
      throw new Refusal(
        'verdict-too-large',
        `The verdict would pass the 16 MiB that an attestation can hold, after ${entries.length} units. The ledger's head alone can still serve as an anchor.`,
        ['muster doctor'],
      );
    entries.push(entry);
  }
  return entries.sort((a, b) => (a.id < b.id ? -1 : 1));
}
