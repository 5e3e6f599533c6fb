import * as v from 'valibot';
import { EXIT, Refusal } from '../../../kernel/refusal.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { Tag, View } from '../../../ledger/rules.ts';
import { BRIEF, type Brief } from '../../briefs/model.ts';
import { defineChange, type Topic } from '../../define.ts';
import { digest, listOf, name, prose } from '../../fields.ts';
import { find, orderOf, prefixOf, stampOf } from '../../kind.ts';
import { isSinceRecovery, projectOf } from '../../project/model.ts';
import { isClosed, UNIT, type Unit, WAITING } from '../../work/model.ts';
import { termsOf } from '../../work/terms.ts';
import { changedSinceShown } from '../shown.ts';
import { profile } from './events.ts';
import { askingFor, GO_AHEAD, type GoAhead, goAheadOf, subjectOf } from './go-ahead-model.ts';
import { FOLLOWS_TRUST, isBelow, levelOf, MAY, type Profile, START } from './model.ts';

/** What a go-ahead for a brief or a unit is bound to. */
export const digestToSign = (id: string, view: View) =>
  prefixOf(id) === BRIEF.prefix ? find(view, BRIEF, id).digest : termsOf(find(view, UNIT, id));

function isGiven(subject: string, id: string, view: View) {
  const given = goAheadOf(view, subject).given[id];
  return given?.digest === digestToSign(id, view) && isSinceRecovery(projectOf(view), given.order);
}

export const mayPlan = ({ id }: Brief, view: View) => !isBelow(levelOf(view), 'draft') || isGiven(id, id, view);

export const mayRun = (unit: Unit, view: View, by?: Profile) =>
  !isBelow(levelOf(view, by), START) || isGiven(unit.brief ?? unit.id, unit.id, view);

export function needsGoAhead(step: 'Planning' | 'Building', subjects: string[], view: View, by?: Profile) {
  const level = levelOf(view, by);
  return new Refusal(
    'needs-go-ahead',
    `${step} ${subjects.join(', ')} needs the owner's go-ahead: at the level ${level}, agents may only ${MAY[level]}.`,
    [`muster approve ${subjects.join(' ')}`],
    EXIT.owner,
  );
}

export function requireMayPlan(brief: Brief, view: View) {
  if (!mayPlan(brief, view)) throw needsGoAhead('Planning', [brief.id], view);
}

export function requireMayRun(unit: Unit, view: View, by?: Profile) {
  if (!mayRun(unit, view, by)) throw needsGoAhead('Building', [unit.brief ?? unit.id], view, by);
}

/** The brief, or the units, that it still asks for. */
export function stillAsked({ id, asked }: GoAhead, view: View) {
  if (!asked) return [];
  const brief = asked.units ? undefined : view.get<Brief>(subjectOf(id));
  if (brief) return brief.dropped || mayPlan(brief, view) ? [] : [brief.id];
  return (asked.units ?? []).filter((each) => {
    const unit = view.get<Unit>(each);
    return unit && !isClosed(unit) && !mayRun(unit, view, asked.profile);
  });
}

export const goAheadAsked = defineChange({
  type: 'go-ahead.asked',
  on: GO_AHEAD,
  data: v.object({ units: v.optional(listOf(name)), profile: v.optional(profile) }),
  check({ id }, { units }, { view }) {
    const subject = subjectOf(id);
    if (!units) find(view, BRIEF, subject);
    else if (units.some((each) => (find(view, UNIT, each).brief ?? each) !== subject))
      throw new Refusal('invalid', `Not all of those units belong to ${subject}.`);
  },
  evolve: (record, { units, profile }, event) => ({ ...record, asked: { units, profile, order: orderOf(event) } }),
  says: ({ units }) => `asked for the owner's go-ahead to ${units ? 'build' : 'plan'} it`,
});

export const goAheadGiven = defineChange({
  type: 'go-ahead.given',
  on: GO_AHEAD,
  data: v.object({ for: listOf(v.object({ id: name, digest })) }),
  authority: 'owner',
  check(_, data, { view }) {
    const stale = data.for.find(({ id, digest }) => digest !== digestToSign(id, view));
    if (stale) throw changedSinceShown(stale.id);
  },
  evolve: (record, data, event) => ({
    id: record.id,
    given: {
      ...record.given,
      ...Object.fromEntries(data.for.map(({ id, digest }) => [id, { digest, order: orderOf(event) }])),
    },
  }),
  says: (data) => `let ${oneLine(data.for.map(({ id }) => id).join(', '))} go ahead`,
});

export const goAheadRefused = defineChange({
  type: 'go-ahead.refused',
  on: GO_AHEAD,
  data: v.object({ why: v.optional(prose) }),
  authority: 'owner',
  evolve: ({ id }, { why }, event) => ({ id, given: {}, refused: { ...stampOf(event), why } }),
  says: ({ why }) => `said no to going ahead${why ? `: ${oneLine(why)}` : ''}`,
});

export const goAheadTopic: Topic<GoAhead> = {
  kind: GO_AHEAD,
  events: [goAheadAsked, goAheadGiven, goAheadRefused],
  tags(record, view) {
    const { id, asked } = record;
    if (!asked) return [];
    const tags = [FOLLOWS_TRUST, ...(asked.units ?? [subjectOf(id)]).map(askingFor)].map((tag): Tag => [tag, '']);
    return stillAsked(record, view).length > 0 ? [...tags, [WAITING, `000${asked.order} go-ahead`]] : tags;
  },
};
