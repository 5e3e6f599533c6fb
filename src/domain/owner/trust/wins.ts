import type { Reader } from '../../../ledger/reader.ts';
import type { Tag, View } from '../../../ledger/rules.ts';
import { isEnrolledMachine, isFromEnrolled, isSinceRecovery, projectOf } from '../../project/model.ts';
import { coverageOf } from '../../work/coverage.ts';
import type { Unit } from '../../work/model.ts';
import { isRelated, isSame, keyOf, levelOf, type Profile, stepUp, trustOf } from './model.ts';

const MOST_WEIGHED = 300;

/** Units that an agent built, that were delivered, and that are not known to be reverted. */
export const DELIVERIES = { all: 'deliveries', of: (profile: Profile) => `deliveries/${keyOf(profile)}` };

export const deliveryTags = ({ done, builder, reverted }: Unit): Tag[] =>
  done?.order && builder && !reverted
    ? [
        [DELIVERIES.all, done.order],
        [DELIVERIES.of(builder), done.order],
      ]
    : [];

/** Why a unit is no unspent win of this profile, in words that follow its id. */
export function whyNoWin(id: string, profile: Profile, view: View) {
  const unit = id.startsWith('w-') ? view.get<Unit>(id) : undefined;
  if (!unit) return 'is no unit of this project';
  const { done, builder, proof } = unit;
  const { order } = done ?? {};
  if (!order) return 'has not been delivered';
  if (unit.reverted) return 'was reverted';
  if (!builder || !isSame(builder, profile)) return `was not built by ${profile.name} as it is now defined`;
  const covered = unit.criteria.map((criterion) => coverageOf(unit, criterion));
  if (covered.includes('waived')) return 'has a waived criterion';
  if (!covered.includes('proved')) return 'has no proved criterion';
  const project = projectOf(view);
  if (
    !isFromEnrolled(project, proof) ||
    ![builder.machine, done?.machine].every((key) => isEnrolledMachine(project, key))
  )
    return 'was not built, proved and delivered on enrolled machines';
  if (!isSinceRecovery(project, order)) return "is from before the owner's key was replaced";
  const { changes } = trustOf(view);
  if (changes.some(({ wins }) => wins?.includes(id))) return 'is spent';
  const forfeited = changes.some(
    (change) => change.kind === 'forfeited' && isRelated(change.profile, profile) && change.order > order,
  );
  return forfeited ? 'was forfeited' : undefined;
}

/** Newest first. */
export const unspentWins = (state: Reader, profile: Profile) =>
  state
    .list<Unit>(DELIVERIES.of(profile), { limit: MOST_WEIGHED, reverse: true })
    .filter(({ id }) => !whyNoWin(id, profile, state));

export const earnsWidening = (view: View, profile: Profile, wins: string[]) =>
  !!stepUp(levelOf(view, profile)) &&
  new Set(wins).size >= trustOf(view).winsNeeded &&
  wins.every((id) => !whyNoWin(id, profile, view));
