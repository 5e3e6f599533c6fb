import type { View } from '../../ledger/rules.ts';
import { mayDeliver } from '../delivery/permission.ts';
import { isClosed, type Unit } from './model.ts';
import { isForOwner } from './stops.ts';

/** What a unit waits on the owner for. A criterion for a person is named by its stable id. */
export type Ask = 'proposal' | 'delivery' | 'exemption' | 'decision' | 'stopped' | `k-${string}`;

export function asksOf(unit: Unit, view: View): Ask[] {
  if (isClosed(unit) || unit.landing) return [];
  if (unit.proposal) return ['proposal'];
  const asks = unit.criteria.filter(({ owner, cover }) => owner && !cover).map(({ id }) => id as Ask);
  const decision = [unit, ...unit.criteria.filter(({ owner }) => !owner)].some(({ block }) => block?.on === 'decision');
  if (decision) asks.push('decision');
  // A yes could deliver nothing until those are settled.
  if (unit.block || (unit.provenOrder && asks.length > 0)) return asks;
  if (unit.provenOrder && (unit.held || !mayDeliver(unit, view))) asks.push('delivery');
  else if (unit.request) asks.push('exemption');
  else if (isForOwner(unit.ending)) asks.push('stopped');
  return asks;
}
