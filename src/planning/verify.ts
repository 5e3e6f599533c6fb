import * as v from 'valibot';
import { type Brief, currentPlan, plannedUnits } from '../domain/briefs/model.ts';
import { type Judgement, type Plan, RATINGS } from '../domain/briefs/plan.ts';
import { briefScored } from '../domain/briefs/plan-events.ts';
import { heldToUnits, sumOf } from '../domain/briefs/score.ts';
import { changedMeanwhile } from '../domain/briefs/text-events.ts';
import { line, name } from '../domain/fields.ts';
import type { Unit } from '../domain/work/model.ts';
import { termsOf } from '../domain/work/terms.ts';
import { digestOf } from '../kernel/digest.ts';
import { Refusal } from '../kernel/refusal.ts';
import { fillTemplate, oneLine } from '../kernel/text.ts';
import type { Reader } from '../ledger/reader.ts';
import { asJson, briefSection, keyOf, unitForPrompt } from './briefing.ts';
import { consult } from './consult.ts';
import { anyOf, upTo } from './criteria.ts';
import type { Desk } from './desk.ts';
import template from './prompts/scorer.md?raw';
import { readingOf } from './text/reading.ts';

const rated = { rating: v.picklist(RATINGS), why: v.optional(line) };
const schema = v.object({
  ratings: upTo(500, v.strictObject({ requirement: name, ...rated })),
  overlooked: anyOf(300, v.strictObject({ quote: line, units: anyOf(100, name), ...rated })),
  background: anyOf(300, name),
  entryPoints: anyOf(100, name),
});

/** Changes whenever someone edits, links or retires one of the units. */
export const termsOfAll = (units: Unit[]) => digestOf(units.map((unit) => [unit.id, termsOf(unit), unit.after]));

async function judge(desk: Desk, brief: Brief, plan: Plan, state: Reader): Promise<Judgement> {
  const units = plannedUnits(brief, state);
  const ids = new Map(units.map((unit) => [keyOf(unit), unit.id]));
  const idsOf = (keys: string[]) => keys.flatMap((key) => ids.get(key) ?? []);
  const reading = readingOf(brief.text);
  const passages = reading.unquoted(plan.requirements.map(({ quote }) => quote));
  const requirements = plan.requirements.map((requirement) => ({
    ...requirement,
    units: units.filter(({ id }) => requirement.units.includes(id)).map(keyOf),
  }));
  const prompt = fillTemplate(template, {
    brief: briefSection(brief),
    plan: asJson({
      requirements,
      units: units.map((unit) => unitForPrompt(unit, state)),
      assumptions: plan.assumptions,
    }),
    passages: passages.length > 0 ? asJson(passages.map(({ id, text }) => ({ id, text }))) : 'There are none.',
  });

  function problems({ ratings, overlooked, background, entryPoints }: v.InferOutput<typeof schema>) {
    const quotes = overlooked.map(({ quote }) => quote);
    const known = new Set([...requirements, ...passages].map(({ id }) => id));
    const times = (id: string) => ratings.filter(({ requirement }) => requirement === id).length;
    return [
      ...requirements.flatMap(({ id }) => (times(id) === 1 ? [] : `Rate ${id} exactly once.`)),
      ...[...ratings.map(({ requirement }) => requirement), ...background].flatMap((id) =>
        known.has(id) ? [] : `There is no "${id}".`,
      ),
      ...[...entryPoints, ...overlooked.flatMap((each) => each.units)].flatMap((key) =>
        ids.has(key) ? [] : `There is no unit "${key}".`,
      ),
      ...quotes.flatMap((quote) => reading.quoteFault(quote) ?? []),
      ...reading
        .untouched(passages, quotes)
        .filter(({ id }) => !background.includes(id))
        .map(({ id, text }) => `Put ${id} ("${oneLine(text)}") under background, or quote it under overlooked.`),
    ];
  }

  const answer = await consult(desk, { role: 'scorer', commit: await desk.commit(), prompt, schema, problems });
  const quotes = answer.overlooked.map(({ quote }) => quote);
  return {
    ratings: requirements.flatMap(({ id }) => answer.ratings.filter(({ requirement }) => requirement === id)),
    overlooked: answer.overlooked.map((each) => ({ ...each, units: idsOf(each.units) })),
    entryPoints: idsOf(answer.entryPoints),
    unquoted: reading.untouched(passages, quotes).map(({ text }) => oneLine(text, 300)),
  };
}

export function requirePlan(brief: Brief) {
  const plan = currentPlan(brief);
  if (plan) return plan;
  const why = brief.plan ? 'has changed since it was planned' : 'has no plan yet';
  throw new Refusal('unplanned', `${brief.id} ${why}.`, [`muster capture ${brief.id}`, `muster go ${brief.id}`]);
}

/**
 * Scores the plan as its units now stand. The same units are never rated twice, so asking again cannot turn a halt into
 * a pass; a new threshold or new layers only redo the sum.
 */
export async function verify(desk: Desk) {
  const { id, site } = desk;
  const { brief, state } = await desk.read();
  const plan = requirePlan(brief);
  const { score } = brief;
  const { layers } = site.config;
  const { threshold } = site.config.verify;
  const terms = termsOfAll(plannedUnits(brief, state));
  const isRated = score?.terms === terms;
  if (brief.audit || (isRated && score.threshold === threshold && score.layers.join() === layers.join())) return;

  const { ratings, overlooked, entryPoints, unquoted } = isRated ? score : await judge(desk, brief, plan, state);
  await site.context.record((now) => {
    if (termsOfAll(plannedUnits(brief, now)) !== terms) throw changedMeanwhile(brief);
    const judgement = heldToUnits(plan, { ratings, overlooked, entryPoints, unquoted }, now);
    const sum = sumOf(brief, plan, judgement, layers, now);
    return [briefScored(id, { plan: plan.number, terms, layers, threshold, ...judgement, ...sum })];
  });
}
