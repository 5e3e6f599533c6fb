import type { Tag, View } from '../../ledger/rules.ts';
import { type Brief, stageOf } from '../briefs/model.ts';
import { asksOf } from '../work/asks.ts';
import { UNITS, type Unit, WAITING } from '../work/model.ts';
import { askingFor } from './trust/go-ahead-model.ts';
import { FOLLOWS_TRUST } from './trust/model.ts';

// The owner says yes once for a brief, so its units share one row of the inbox, which the brief holds.

const followsUnits = (brief: string) => `delivery/${brief}`;

const membersOf = (brief: Brief | undefined) => [
  ...new Set([...(brief?.plan?.units ?? []), ...(brief?.closing?.gaps ?? []).map(({ unit }) => unit)]),
];

export const unitsOfDelivery = (brief: Brief, view: View) => membersOf(brief).flatMap((id) => view.get<Unit>(id) ?? []);

export const ownAsksOf = (unit: Unit, view: View) =>
  asksOf(unit, view).filter(
    (ask) => ask !== 'delivery' || !unit.brief || !membersOf(view.get<Brief>(unit.brief)).includes(unit.id),
  );

export function briefInboxTags(brief: Brief, view: View): Tag[] {
  const proven = unitsOfDelivery(brief, view).filter((unit) => unit.provenOrder && !unit.done);
  const tags: Tag[] = [[followsUnits(brief.id), '']];
  if (proven.length > 0) tags.push([FOLLOWS_TRUST, '']);
  if (proven.some((unit) => asksOf(unit, view).includes('delivery')))
    tags.push([WAITING, `000${brief.order} delivery`]);
  if (stageOf(brief, view) === 'halted') tags.push([WAITING, `000${brief.order} plan`]);
  return tags;
}

/** The tags whose holders follow a change of this unit. */
export const followersOfUnit = (before: Unit | undefined, after: Unit | undefined) => [
  ...(before ? [askingFor(before.id)] : []),
  ...[before, after].flatMap((unit) =>
    unit?.brief && (unit.provenOrder || unit.retired) ? followsUnits(unit.brief) : [],
  ),
];

export function followersOfBrief(before: Brief | undefined, after: Brief | undefined) {
  if (!before) return [];
  const regrouped = membersOf(before).join() !== membersOf(after).join();
  return [askingFor(before.id), ...(regrouped ? [UNITS.ofBrief(before.id)] : [])];
}
