import { prefixOf, resolveId } from '../../domain/kind.ts';
import { describeWaiting } from '../../domain/owner/asks.ts';
import { goAheadId } from '../../domain/owner/trust/go-ahead-model.ts';
import { TRUST } from '../../domain/owner/trust/model.ts';
import type { ItemKind } from '../../domain/owner/wording.ts';
import { topicOf } from '../../domain/topics.ts';
import { UNIT, WAITING } from '../../domain/work/model.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Reader } from '../../ledger/reader.ts';
import { type Item, itemOf, type Row } from './items.ts';

// One record can ask several things. A yes goes to the first of these.
const FIRST: ItemKind[] = ['delivery', 'exemption', 'go-ahead'];

function rowsOf(id: string, state: Reader): Row[] {
  const record = state.get(id);
  const tags = (record && topicOf(id)?.tags?.(record, state)) ?? [];
  return tags.flatMap(([tag, sort]) => (tag === WAITING ? { id, sort } : []));
}

export function subjectNamed(typed: string, state: Reader) {
  const [start = ''] = typed.trim().toLowerCase().split(':');
  if (start === TRUST.prefix) return start;
  return resolveId(state, (start.includes('-') && topicOf(prefixOf(start))?.kind) || UNIT, start);
}

/** What waits under an id as it was typed. A criterion must be named, so that no yes confirms one by accident. */
export function waitingUnder(typed: string, state: Reader) {
  const subject = subjectNamed(typed, state);
  const part = typed.includes(':') ? typed.slice(typed.indexOf(':')).trim() : '';
  const rank = ({ kind }: { kind: ItemKind }) => (FIRST.includes(kind) ? FIRST.indexOf(kind) : FIRST.length);
  return [subject, goAheadId(subject)]
    .flatMap((id) => rowsOf(id, state))
    .map((row) => ({ row, ...describeWaiting(row, state) }))
    .filter(({ id }) => id === subject + part || (id.startsWith(`${TRUST.prefix}:`) && !part))
    .sort((a, b) => rank(a) - rank(b));
}

export const nothingAsked = (typed: string) =>
  new Refusal('nothing-asked', `Nothing of ${typed} waits for a yes or no.`, ['muster inbox']);

export function requireShown(item: Item, shown: string | undefined) {
  if (shown && shown !== item.shown)
    throw new Refusal('changed-since-shown', `${item.id} is no longer what was shown, so nothing was recorded.`, [
      'muster inbox',
    ]);
}

export function itemNamed(typed: string, state: Reader, shown: string | undefined) {
  const found = waitingUnder(typed, state).map(({ row }) => ({ row, item: itemOf(row, state) }));
  const chosen = found.find(({ item }) => item.shown === shown) ?? found[0];
  if (!chosen) throw nothingAsked(typed);
  requireShown(chosen.item, shown);
  return chosen;
}
