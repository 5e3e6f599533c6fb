import * as v from 'valibot';
import { Refusal } from '../../../kernel/refusal.ts';
import { count, oneLine } from '../../../kernel/text.ts';
import type { Event } from '../../../ledger/event.ts';
import type { Tag, View } from '../../../ledger/rules.ts';
import { defineChange, type Topic } from '../../define.ts';
import { line, listOf, name, objectId, prose, whole } from '../../fields.ts';
import { orderOf, stampOf } from '../../kind.ts';
import { UNIT, UNITS, WAITING } from '../../work/model.ts';
import {
  type Change,
  FOLLOWS_TRUST,
  isBelow,
  isRelated,
  keyOf,
  LEVELS,
  type Level,
  levelOf,
  lower,
  type Profile,
  recordedLevel,
  START,
  stepUp,
  TRUST,
  type Trust,
} from './model.ts';
import { earnsWidening, whyNoWin } from './wins.ts';

export const MOST_WINS_NEEDED = 100;
export const profile = v.object({ name: line, definition: name });
const level = v.picklist(LEVELS);
const ONLY_WIDENING_RAISES = 'Only "muster trust widen" raises a level.';

const bare = ({ name, definition }: Profile) => ({ name, definition });

const changed = (trust: Trust, change: Omit<Change, 'order' | 'at' | 'by' | 'actor' | 'event'>, event: Event) => ({
  ...trust,
  changes: [...trust.changes, { ...change, profile: bare(change.profile), ...stampOf(event), order: orderOf(event) }],
  offers: trust.offers.filter((offer) => !isRelated(offer.profile, change.profile)),
});

const lowered = ({ standings }: Trust, of: Profile, to: Level) =>
  standings.map((standing) => (isRelated(standing, of) ? { ...standing, level: lower(standing.level, to) } : standing));

/** The last change to a level. A widening names it, and so loses to any change that its signer had not seen. */
export const basisOf = ({ changes }: Trust) => changes.findLast(({ kind }) => kind !== 'declined')?.event ?? 'start';

function requireWins({ winsNeeded }: Trust, of: Profile, wins: string[], view: View) {
  for (const id of wins) {
    const fault = whyNoWin(id, of, view);
    if (fault) throw new Refusal('not-a-win', `${id} ${fault}, so it is no win to spend.`, ['muster trust']);
  }
  const distinct = new Set(wins).size;
  if (distinct < winsNeeded)
    throw new Refusal(
      'too-few-wins',
      `A widening takes ${winsNeeded} different unspent wins, and this has ${distinct}. A win is a delivered unit with a proved criterion and no waiver.`,
      ['muster trust'],
    );
}

export const trustWidened = defineChange({
  type: 'trust.widened',
  on: TRUST,
  data: v.object({ profile, to: level, wins: listOf(name), basis: name }),
  authority: 'owner',
  permanent: 'Its wins are spent. To take the level back, use "muster trust narrow".',
  check(trust, { profile, to, wins, basis }, { view }) {
    if (basis !== basisOf(trust))
      throw new Refusal('changed-since-shown', 'Trust has changed since it was shown.', ['muster trust']);
    const from = levelOf(view, profile);
    if (to !== stepUp(from))
      throw new Refusal('not-one-step', `${profile.name} is at ${from}, and ${to} is not the next step up.`, [
        'muster trust',
      ]);
    requireWins(trust, profile, wins, view);
  },
  evolve: (trust, { profile, to, wins }, event) => ({
    ...changed(trust, { kind: 'widened', profile, to, wins }, event),
    standings: [
      // Its earlier definitions go, or one that was narrowed would hold every new profile down for good.
      ...trust.standings.filter((standing) => standing.name !== profile.name),
      { ...bare(profile), level: to, widened: orderOf(event) },
    ],
  }),
  says: ({ profile, to, wins }) => `widened ${profile.name} to ${to}, on ${count(wins.length, 'win')}`,
});

// The next two have no check, so no line that claims to be earlier can make them stop counting.

export const trustNarrowed = defineChange({
  type: 'trust.narrowed',
  on: TRUST,
  /** `spared` are the other profiles in use, which keep the level that they have. */
  data: v.object({ profile, to: level, why: v.optional(prose), spared: listOf(profile) }),
  permanent: ONLY_WIDENING_RAISES,
  evolve(trust, { profile, to, why, spared }, event) {
    const named = [profile, ...spared].map((each) => ({ ...bare(each), level: recordedLevel(trust, each) }));
    const kept = trust.standings.filter(({ widened, level }) => widened || isBelow(level, START));
    const standings = [...new Map([...named, ...kept].map((standing) => [keyOf(standing), standing])).values()];
    return {
      ...changed(trust, { kind: 'narrowed', profile, to, why }, event),
      standings: lowered({ ...trust, standings }, profile, to),
    };
  },
  says: ({ profile, to, why }) => `narrowed ${profile.name} to ${to}${why ? `: ${oneLine(why)}` : ''}`,
});

export const winsForfeited = defineChange({
  type: 'trust.forfeited',
  on: TRUST,
  data: v.object({ profile, why: line }),
  authority: 'machine',
  permanent: ONLY_WIDENING_RAISES,
  evolve: (trust, { profile, why }, event) => ({
    ...changed(trust, { kind: 'forfeited', profile, why }, event),
    standings: lowered(trust, profile, START),
  }),
  says: ({ profile, why }) => `took the unspent wins of ${profile.name}: ${oneLine(why)}`,
});

export const wideningEarned = defineChange({
  type: 'trust.earned',
  on: TRUST,
  data: v.object({ profile, wins: listOf(name) }),
  authority: 'machine',
  permanent: 'It only asks the owner; "muster reject" says no.',
  check: (trust, { profile, wins }, { view }) => requireWins(trust, profile, wins, view),
  evolve: (trust, { profile, wins }, event) => ({
    ...trust,
    offers: [
      ...trust.offers.filter((offer) => offer.profile.name !== profile.name),
      { profile: bare(profile), wins, order: orderOf(event) },
    ],
  }),
  says: ({ profile }) => `found that ${profile.name} has earned a widening`,
});

export const wideningDeclined = defineChange({
  type: 'trust.declined',
  on: TRUST,
  data: v.object({ profile, why: v.optional(prose) }),
  authority: 'owner',
  evolve: (trust, { profile, why }, event) => changed(trust, { kind: 'declined', profile, why }, event),
  says: ({ profile }) => `said no to widening ${profile.name}`,
});

export const floorRaised = defineChange({
  type: 'trust.floor-raised',
  on: TRUST,
  data: v.object({ wins: v.pipe(whole, v.maxValue(MOST_WINS_NEEDED)) }),
  authority: 'owner',
  permanent: 'The wins that a widening takes can only be raised.',
  check({ winsNeeded }, { wins }) {
    if (wins <= winsNeeded)
      throw new Refusal('floor-only-rises', `A widening takes ${winsNeeded} wins, and that can only be raised.`, [
        'muster trust',
      ]);
  },
  evolve: (trust, { wins }) => ({ ...trust, winsNeeded: wins }),
  says: ({ wins }) => `made a widening take ${wins} wins`,
});

export const unitReverted = defineChange({
  type: 'work.reverted',
  on: UNIT,
  /** With no `by`, its commit is no longer on the base branch. */
  data: v.object({ by: v.optional(objectId) }),
  authority: 'machine',
  permanent: 'It tells what happened in git.',
  check({ id, done }) {
    if (!done?.commit) throw new Refusal('not-delivered', `${id} has not been delivered.`);
  },
  evolve: (unit, { by }, { at }) => ({ ...unit, reverted: { at, by } }),
  says: ({ by }) => (by ? `found it reverted by ${by.slice(0, 7)}` : 'found its commit gone from the base branch'),
});

export const trustTopic: Topic<Trust> = {
  kind: TRUST,
  events: [trustWidened, trustNarrowed, winsForfeited, wideningEarned, wideningDeclined, floorRaised],
  tags: ({ offers }, view) => [
    [FOLLOWS_TRUST, ''],
    ...offers
      .filter(({ profile, wins }) => earnsWidening(view, profile, wins))
      .map(({ order, profile }): Tag => [WAITING, `999${order} ${profile.name}`]),
  ],
  affected: (before, after) =>
    JSON.stringify(before?.standings ?? []) === JSON.stringify(after?.standings ?? [])
      ? []
      : [FOLLOWS_TRUST, UNITS.withStatus('proven')],
};
