import * as v from 'valibot';
import { Refusal } from '../../../kernel/refusal.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { Tag, View } from '../../../ledger/rules.ts';
import { defineChange, defineCreation, type Topic } from '../../define.ts';
import { digest, line, name, prose } from '../../fields.ts';
import { find, orderOf, stampOf } from '../../kind.ts';
import { changedSinceShown, digestOfShown } from '../../owner/shown.ts';
import { WAITING } from '../../work/model.ts';
import { CONVENTION, DECISION, type Guideline, type GuidelineKind, isInForce, standingOf } from './model.ts';

export const digestOfGuideline = ({ text, why }: Pick<Guideline, 'text' | 'why'>) => digestOfShown(text, why);

function requireAsShown(guideline: Guideline, shown: string | undefined) {
  if (shown && shown !== digestOfGuideline(guideline))
    throw changedSinceShown(guideline.id, `muster show ${guideline.id}`);
}

function defineEvents(kind: GuidelineKind) {
  const { noun } = kind;
  const gone = (guideline: Guideline, view: View) =>
    new Refusal('not-in-force', `${guideline.id} is ${standingOf(guideline, view)}, and so not in force.`, [
      `muster show ${guideline.supersededBy ?? guideline.id}`,
    ]);
  function requireInForce(guideline: Guideline, view: View) {
    if (!isInForce(guideline, view)) throw gone(guideline, view);
  }

  return {
    added: defineCreation({
      type: `${noun}.added`,
      on: kind,
      data: v.object({
        text: line,
        why: kind === DECISION ? prose : v.optional(prose),
        supersedes: v.optional(name),
        confirmed: v.optional(v.literal(true)),
      }),
      authority: ({ confirmed }) => (confirmed ? 'owner' : 'anyone'),
      prevails: ({ confirmed }) => !!confirmed,
      check({ supersedes }, { view }) {
        if (supersedes) requireInForce(find(view, kind, supersedes), view);
      },
      create: ({ text, why, supersedes, confirmed }, event): Guideline => ({
        id: event.subject,
        text,
        why,
        supersedes,
        added: stampOf(event),
        order: orderOf(event),
        confirmed: confirmed && stampOf(event),
      }),
      says: ({ text, confirmed }) => `${confirmed ? 'set' : 'proposed'} the ${noun} "${oneLine(text)}"`,
    }),

    confirmed: defineChange({
      type: `${noun}.confirmed`,
      on: kind,
      data: v.object({ shown: v.optional(digest) }),
      authority: 'owner',
      check(guideline, { shown }, { view }) {
        requireAsShown(guideline, shown);
        requireInForce(guideline, view);
        if (guideline.confirmed)
          throw new Refusal('already-confirmed', `${guideline.id} is confirmed already.`, [`muster ${noun} list`]);
      },
      evolve: (guideline, _, event) => ({ ...guideline, confirmed: stampOf(event) }),
      says: () => 'confirmed it',
    }),

    superseded: defineChange({
      type: `${noun}.superseded`,
      on: kind,
      data: v.object({ by: name, shown: v.optional(digest) }),
      authority: (old, { by }, view) => (old.confirmed || find(view, kind, by).confirmed ? 'owner' : 'anyone'),
      check(old, { by, shown }, { view }) {
        requireInForce(old, view);
        const successor = find(view, kind, by);
        requireAsShown(successor, shown);
        if (successor.retired) throw gone(successor, view);
        if (successor.supersedes !== old.id) throw new Refusal('invalid', `${by} does not replace ${old.id}.`);
      },
      evolve: (old, { by }) => ({ ...old, supersededBy: by }),
      says: ({ by }) => `superseded it with ${by}`,
    }),

    retired: defineChange({
      type: `${noun}.retired`,
      on: kind,
      data: v.object({ why: prose }),
      authority: ({ confirmed }) => (confirmed ? 'owner' : 'anyone'),
      check(guideline, _, { view }) {
        if (guideline.retired || guideline.supersededBy) throw gone(guideline, view);
      },
      evolve: (guideline, { why }, event) => ({ ...guideline, retired: { ...stampOf(event), why } }),
      says: ({ why }) => `retired it: ${oneLine(why)}`,
    }),
  };
}

export const GUIDELINE_EVENTS = { decision: defineEvents(DECISION), convention: defineEvents(CONVENTION) };

const replacing = (id: string) => `replacing/${id}`;

export const guidelineTopic = (kind: GuidelineKind): Topic<Guideline> => ({
  kind,
  events: Object.values(GUIDELINE_EVENTS[kind.noun]),
  tags(guideline, view) {
    const { order, confirmed, supersedes } = guideline;
    const tags: Tag[] = [[kind.all, order]];
    if (isInForce(guideline, view)) tags.push([kind.inForce, `${confirmed ? 1 : 0}${order}`]);
    if (supersedes) tags.push([replacing(supersedes), order]);
    const replacesOwners = supersedes && view.get<Guideline>(supersedes)?.confirmed;
    // After every unit, since it holds nothing up.
    if (replacesOwners && standingOf(guideline, view) === 'pending') tags.push([WAITING, `999${order} replacement`]);
    return tags;
  },
  affected: (before) => (before ? [replacing(before.id)] : []),
  text: ({ text, why, retired }) => ({ title: text, body: [why, retired?.why].filter(Boolean).join('\n') }),
});
