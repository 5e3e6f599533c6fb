import type { Unit } from '../../domain/work/model.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Works } from '../works.ts';
import { headOfBase, type Lane, membersOf, provenIn } from './lane.ts';
import { recordLeft } from './settle.ts';

/** The lane's tip, for a unit to build on. It refuses if that lacks a unit which this one comes after. */
export async function footingFor(works: Works, unit: Unit, lane: Lane) {
  const head = await headOfBase(works, lane.base);
  const state = await works.context.read();
  const { tip, left } = await works.stack(head, membersOf(provenIn(lane, state), state));
  const missing = left.find((out) => unit.after.includes(out.unit.id));
  if (!missing) return tip;
  const { id } = missing.unit;
  const absent = left.some((out) => 'absent' in out);
  if (absent || missing.unit.landing)
    throw new Refusal(
      'dependency',
      `It comes after ${id}, whose proven work ${absent ? 'is not in this clone' : 'no longer fits the base'}.`,
      [`muster work show ${id}`],
    );
  await recordLeft(works, left);
  throw new Refusal('waiting', `${id} no longer fits ${lane.base}, and goes back to its worker first.`);
}
