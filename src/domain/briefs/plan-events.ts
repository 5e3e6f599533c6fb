import * as v from 'valibot';
import { digestOf } from '../../kernel/digest.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { describeSpend, totalSpend } from '../../kernel/spend.ts';
import { count } from '../../kernel/text.ts';
import { eventId } from '../../ledger/event.ts';
import { defineChange } from '../define.ts';
import { amount, digest, line, listOf, name, objectId, prose, spend, whole } from '../fields.ts';
import { find, stampOf } from '../kind.ts';
import { requireMayPlan } from '../owner/trust/go-ahead.ts';
import { UNIT } from '../work/model.ts';
import { BRIEF, type Brief, currentPlan, hasPassed } from './model.ts';
import { judgement, POST_KINDS, plan } from './plan.ts';
import { heldToUnits, passes, sumOf } from './score.ts';
import { changedMeanwhile, PAID_FOR, requireWanted } from './text-events.ts';

const byMuster = { on: BRIEF, authority: 'machine', permanent: PAID_FOR } as const;

function requirePlan(brief: Brief, number: number) {
  const current = currentPlan(brief);
  if (current?.number !== number) throw changedMeanwhile(brief);
  return current;
}

export const briefPlanned = defineChange({
  ...byMuster,
  type: 'brief.planned',
  data: plan,
  check(brief, { number, basis, units, requirements }, { view }) {
    requireWanted(brief);
    if (basis !== brief.basis || number !== (brief.plan?.number ?? 0) + 1) throw changedMeanwhile(brief);
    requireMayPlan(brief, view);
    const own = units.every((id) => find(view, UNIT, id).brief === brief.id);
    if (!own || requirements.length === 0 || requirements.some((each) => each.units.some((id) => !units.includes(id))))
      throw new Refusal('invalid', "A plan needs a requirement, and can name only its own brief's units.");
  },
  evolve: (brief, plan) => ({ ...brief, plan, score: undefined, forced: undefined, audit: undefined }),
  says: ({ requirements, units }) =>
    `planned it as ${count(requirements.length, 'requirement')} and ${count(units.length, 'unit')}`,
});

export const briefScored = defineChange({
  ...byMuster,
  type: 'brief.scored',
  data: v.object({
    ...judgement.entries,
    plan: whole,
    terms: digest,
    layers: listOf(line),
    threshold: amount,
    value: amount,
    deductions: listOf(v.object({ kind: line, cases: v.array(line), points: whole })),
  }),
  check(brief, data, { view }) {
    const scored = requirePlan(brief, data.plan);
    const { value, deductions } = data;
    const isRight =
      data.ratings.map(({ requirement }) => requirement).join() === scored.requirements.map(({ id }) => id).join() &&
      digestOf(heldToUnits(scored, data, view)) === digestOf(data) &&
      digestOf(sumOf(brief, scored, data, data.layers, view)) === digestOf({ value, deductions });
    if (!isRight) throw new Refusal('wrong-score', `${value} is not what the ratings of ${brief.id} add up to.`);
  },
  evolve: (brief, score, event) => ({
    ...brief,
    score: { ...score, passed: passes(score), event: eventId(event) },
    forced: undefined,
  }),
  says: (score) => `scored its plan ${score.value}${passes(score) ? '' : ', and halted it'}`,
});

export const scoreForced = defineChange({
  type: 'brief.forced',
  on: BRIEF,
  /** `score` is the event that the owner overrules, so the yes is spent with it. */
  data: v.object({ score: name }),
  authority: 'owner',
  check(brief, { score }) {
    if (!currentPlan(brief) || brief.score?.event !== score) throw changedMeanwhile(brief);
    if (hasPassed(brief))
      throw new Refusal('not-halted', `The plan of ${brief.id} is not halted.`, [`muster go ${brief.id}`]);
  },
  evolve: (brief, _, event) => ({ ...brief, forced: stampOf(event) }),
  says: () => 'forced its plan past the score',
});

export const briefAudited = defineChange({
  ...byMuster,
  type: 'brief.audited',
  data: v.object({ plan: whole, byAgent: v.boolean(), notes: listOf(line) }),
  check(brief, data) {
    requirePlan(brief, data.plan);
    if (!hasPassed(brief) || brief.audit) throw changedMeanwhile(brief);
  },
  evolve: (brief, { byAgent, notes }) => ({ ...brief, audit: { byAgent, notes } }),
  says: () => 'audited its plan',
});

export const briefClosed = defineChange({
  ...byMuster,
  type: 'brief.closed',
  data: v.object({ work: digest, commit: objectId, gaps: listOf(v.object({ quote: line, what: line, unit: name })) }),
  evolve: (brief, { work, commit, gaps }) => ({ ...brief, closing: { work, commit, gaps } }),
  says: ({ gaps }) => `walked it against the result, and found ${count(gaps.length, 'gap')}`,
});

export const postsDrafted = defineChange({
  ...byMuster,
  type: 'brief.posts-drafted',
  data: v.object({ units: listOf(name), drafts: listOf(v.object({ kind: v.picklist(POST_KINDS), text: prose })) }),
  evolve: (brief, { units, drafts }) => ({
    ...brief,
    posts: [
      ...brief.posts.filter((post) => !drafts.some(({ kind }) => kind === post.kind)),
      ...drafts.map(({ kind, text }) => ({ kind, text, units })),
    ],
  }),
  says: ({ drafts }) => `drafted ${count(drafts.length, 'post')} on it`,
});

export const briefSpent = defineChange({
  ...byMuster,
  type: 'brief.spent',
  data: v.object({ role: name, agent: line, spend }),
  evolve: (brief, { spend }) => ({ ...brief, spend: totalSpend([brief.spend, spend]) }),
  says: ({ role, spend }) => `spent on the ${role}: ${describeSpend(spend)}`,
});
