import { uncovered } from '../../domain/work/coverage.ts';
import { laneOf, waitsFor } from '../../domain/work/dependencies.ts';
import { isClosed, type Unit } from '../../domain/work/model.ts';
import type { View } from '../../ledger/rules.ts';

/** What a yes to these delivers: the proven ones, with the proven units that they stand on, in their lanes' order. */
export function unitsToDeliver(named: Unit[], view: View) {
  const wanted = new Map(named.filter((unit) => unit.provenOrder && !isClosed(unit)).map((unit) => [unit.id, unit]));
  for (const unit of wanted.values()) for (const earlier of waitsFor(unit, view)) wanted.set(earlier.id, earlier);
  const lanes = new Map<string, string>();
  return [...wanted.values()]
    .filter((unit) => unit.provenOrder && !unit.block && !unit.landing && uncovered(unit).length === 0)
    .sort((a, b) => ((a.provenOrder ?? '') < (b.provenOrder ?? '') ? -1 : 1))
    .filter((unit) => {
      const lane = laneOf(unit, unit.base ?? '');
      return waitsFor(unit, view).every(({ id }) => lanes.get(id) === lane) && lanes.set(unit.id, lane);
    });
}
