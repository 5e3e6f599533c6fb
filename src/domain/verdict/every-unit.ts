import type { Reader } from '../../ledger/reader.ts';
import { UNIT, UNITS, type Unit } from '../work/model.ts';

const WORTH_A_NOTICE_EVENTS = 100_000;

export type Progress = (text: string) => void;

/** By id, each with its history. On a large ledger it tells of each tenth. */
export function* everyUnit(state: Reader, say: Progress) {
  const tenth = state.length < WORTH_A_NOTICE_EVENTS ? 0 : Math.ceil(state.count(UNITS.all) / 10);
  let seen = 0;
  for (const unit of state.walk<Unit>(`${UNIT.prefix}-`)) {
    yield unit;
    if (++seen % tenth === 0) say(`Reading the units: ${(10 * seen) / tenth}%`);
  }
}

/** The ids of the units whose code has reached its base. */
export const deliveredUnits = (state: Reader) =>
  state.tagged(UNITS.withStatus('done')).flatMap(({ id }) => {
    const commit = state.get<Unit>(id)?.done?.commit;
    state.cache.delete(id);
    return commit ? id : [];
  });
