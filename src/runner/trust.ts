import { profileFor } from '../agents/profiles.ts';
import type { Profile as AgentProfile } from '../agents/types.ts';
import { wideningEarned, winsForfeited } from '../domain/owner/trust/events.ts';
import { isSame, keyOf, type Profile, trustOf } from '../domain/owner/trust/model.ts';
import { earnsWidening, unspentWins } from '../domain/owner/trust/wins.ts';
import type { Ending, Unit } from '../domain/work/model.ts';
import type { Config } from '../host/config/schema.ts';
import { digestOf } from '../kernel/digest.ts';
import type { Reader } from '../ledger/reader.ts';
import type { Context } from '../project/context.ts';

export const identityOf = ({ name, agent, model }: AgentProfile): Profile => ({
  name,
  definition: digestOf({ agent, model }).slice(0, 16),
});

export const distinct = (profiles: Profile[]) => [
  ...new Map(profiles.map(({ name, definition }) => [keyOf({ name, definition }), { name, definition }])).values(),
];

/** The profiles that build units, the worker's first. */
export const buildersIn = (config: Config) =>
  config.agent || config.roles.worker
    ? distinct((['worker', 'last_attempt'] as const).map((role) => identityOf(profileFor(config, role))))
    : [];

/** Written together with the end of a run, so that a kill cannot part them. */
export const forfeitFor = ({ id, builder }: Unit, ending: Ending | undefined) =>
  builder && ending?.terminal === 'FailedSafety'
    ? distinct([builder]).map((profile) => winsForfeited('trust', { profile, why: `${id} broke policy.` }))
    : [];

function offerFor(profile: Profile, state: Reader) {
  const { offers, changes, winsNeeded } = trustOf(state);
  if (offers.some((offer) => isSame(offer.profile, profile) && earnsWidening(state, profile, offer.wins))) return [];
  // After a no, or a narrowing, the owner is asked again only on wins that are new to them.
  const since = changes.findLast((change) => isSame(change.profile, profile) && change.kind !== 'widened')?.order ?? '';
  const wins = unspentWins(state, profile)
    .filter(({ done }) => (done?.order ?? '') > since)
    .map(({ id }) => id)
    .slice(-winsNeeded);
  return earnsWidening(state, profile, wins) ? [wideningEarned('trust', { profile, wins })] : [];
}

/** Puts a widening in the inbox for each builder of these units that has now earned one. */
export async function offerWidenings(context: Context, ids: string[]) {
  const offers = (state: Reader) =>
    distinct(ids.flatMap((id) => state.get<Unit>(id)?.builder ?? [])).flatMap((profile) => offerFor(profile, state));
  if (offers(await context.read()).length > 0) await context.record(offers);
}
