import { isClosed, UNITS, type Unit, WAITING } from '../../domain/work/model.ts';
import { mostFollowed } from '../../ledger/most-followed.ts';
import type { Reader } from '../../ledger/reader.ts';
import { askOf, type Row, unitsOfRow } from './items.ts';

// Bounds that keep the cost of a page the same at any size.
const MOST_RANKED = 50;
const MOST_COUNTED = 200;

const keyOf = ({ id, sort }: Row) => `${id} ${sort}`;

function counterOfHeld(state: Reader) {
  const followers = new Map<string, string[]>();
  function followersOf(id: string) {
    const known =
      followers.get(id) ??
      state.list<Unit>(UNITS.after(id), { limit: MOST_COUNTED }).flatMap((unit) => (isClosed(unit) ? [] : unit.id));
    followers.set(id, known);
    return known;
  }
  return (row: Row) => {
    const own = unitsOfRow(row, state).filter(({ proposal }) => !proposal);
    const held = new Set((askOf(row) === 'proposal' ? followersOf(row.id) : own.map(({ id }) => id)).values());
    for (const id of held) {
      if (held.size >= MOST_COUNTED) break;
      for (const follower of followersOf(id)) held.add(follower);
    }
    return [...held];
  };
}

/** A page of the inbox, each row with the units that it holds up. Those that hold up most come first. */
export function rankedRows(state: Reader, { limit, offset }: { limit: number; offset: number }) {
  const heldBy = counterOfHeld(state);
  const weighed = (row: Row) => ({ row, held: heldBy(row) });
  const inOrder = state.tagged(WAITING, { limit: offset + limit + 2 * MOST_RANKED });
  const followed = inOrder.length > MOST_RANKED ? mostFollowed(state, WAITING, UNITS.after(''), MOST_RANKED) : [];
  const leading = new Map([...inOrder.slice(0, MOST_RANKED), ...followed].map((row) => [keyOf(row), row]));
  state.load([...leading.values()].map(({ id }) => id));
  const ranked = [...leading.values()].map(weighed).sort((a, b) => b.held.length - a.held.length);
  const rest = inOrder.filter((row) => !leading.has(keyOf(row)));
  const past = (position: number) => Math.max(0, position - ranked.length);
  return [...ranked.slice(offset, offset + limit), ...rest.slice(past(offset), past(offset + limit)).map(weighed)];
}
