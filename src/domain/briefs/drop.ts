import type { Reader } from '../../ledger/reader.ts';
import { unitRetired } from '../work/events.ts';
import { isClosed, UNITS, type Unit } from '../work/model.ts';
import { briefDropped } from './text-events.ts';

export const dropBrief = (id: string, why: string, state: Reader) => [
  ...state.list<Unit>(UNITS.ofBrief(id)).flatMap((unit) => (isClosed(unit) ? [] : unitRetired(unit.id, { why }))),
  briefDropped(id, { why }),
];
