import { Refusal } from '../../kernel/refusal.ts';
import type { View } from '../../ledger/rules.ts';
import { isClosed, type Unit } from './model.ts';

/** The units that it comes after and that are still open. */
export const waitsFor = (unit: Unit, view: View) =>
  unit.after.flatMap((id) => view.get<Unit>(id) ?? []).filter((other) => !isClosed(other));

/** Units of one brief for one base share a lane, as do all units with no brief. A lane is merged and delivered together. */
export const laneOf = (unit: Pick<Unit, 'brief'>, base: string) => `${unit.brief ?? 'loose'}/${base}`;

/** The chain of `after` that leads from `start` to `goal`, both included. */
function pathBetween(start: string, goal: string, view: View) {
  const cameFrom = new Map<string, string | undefined>([[start, undefined]]);
  for (const [id] of cameFrom) {
    if (id !== goal) {
      for (const next of view.get<Unit>(id)?.after ?? []) if (!cameFrom.has(next)) cameFrom.set(next, id);
      continue;
    }
    const path: string[] = [];
    for (let step: string | undefined = id; step; step = cameFrom.get(step)) path.push(step);
    return path.reverse();
  }
  return undefined;
}

export function refuseCycle(id: string, after: string, view: View) {
  const path = pathBetween(after, id, view);
  if (path)
    throw new Refusal('cycle', `That would make a cycle: ${[id, ...path].join(' → ')}.`, [`muster work show ${after}`]);
}

/** Items in an order where each follows those it comes after, or else a cycle among them. Keys outside `items` are passed over. */
export function inDependencyOrder<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  afterOf: (item: Item) => string[],
) {
  const byKey = new Map(items.map((item) => [keyOf(item), item]));
  const placed = new Set<string>();
  const ordered: Item[] = [];
  for (const root of items) {
    // A stack of our own, since a chain can be deeper than the call stack.
    const trail = placed.has(keyOf(root)) ? [] : [{ item: root, after: afterOf(root).values() }];
    const onTrail = new Set([keyOf(root)]);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const { value: key, done } = top.after.next();
      if (done) {
        placed.add(keyOf(top.item));
        ordered.push(top.item);
        trail.pop();
        continue;
      }
      const item = byKey.get(key);
      if (!item || placed.has(key)) continue;
      if (onTrail.has(key)) {
        const keys = trail.map((step) => keyOf(step.item));
        return { cycle: [...keys.slice(keys.indexOf(key)), key] };
      }
      onTrail.add(key);
      trail.push({ item, after: afterOf(item).values() });
    }
  }
  return { ordered };
}
