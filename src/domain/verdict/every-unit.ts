import type { Reader } from '../../ledger/reader.ts';
import { UNITS, type Unit } from '../work/model.ts';

/** One at a time, none of them kept, so that a walk of the whole ledger holds little more than their ids. */
export function* everyUnit(state: Reader, tag = UNITS.all) {
  for (const { id } of state.tagged(tag)) {
    const unit = state.get<Unit>(id);
    state.cache.delete(id);
    if (unit) yield unit;
  }
}
