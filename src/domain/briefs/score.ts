import type { View } from '../../ledger/rules.ts';
import type { Unit } from '../work/model.ts';
import { type Brief, type Deduction, openFlags, plannedUnits } from './model.ts';
import type { Judgement, Plan } from './plan.ts';

const WORTH = { full: 1, partial: 0.5, missing: 0 };
const ASKS = { reached: 'how it is reached', data: 'what data it needs', services: 'what services it needs' };

function integrationAnswers(plan: Plan, units: Unit[], entryPoints: string[]) {
  return units.flatMap(({ id }) => {
    const stated = plan.integrations.find(({ unit }) => unit === id);
    if (!stated && !entryPoints.includes(id)) return [];
    return (['reached', 'data', 'services'] as const).map((question) => {
      const given = stated?.[question];
      const needsNothing = question !== 'reached' && /^none\b/i.test(given?.answer ?? '');
      return {
        about: `${id}: ${ASKS[question]}`,
        missing: !given,
        unacknowledged: !!given && given.paths.length === 0 && !needsNothing && !given.unsure,
      };
    });
  });
}

function deductionsOf(brief: Brief, plan: Plan, { entryPoints }: Judgement, layers: string[], view: View) {
  const units = plannedUnits(brief, view);
  const answers = integrationAnswers(plan, units, entryPoints);
  const ignored = openFlags(brief).filter(({ id }) => !plan.assumptions.some(({ flag }) => flag === id));
  const accountedFor = new Set([...units, ...plan.skippedLayers].map(({ layer }) => layer));
  const isGone = (id: string) => !view.get<Unit>(id) || view.get<Unit>(id)?.retired;
  const dangling = units.flatMap(({ id, after, done }) =>
    done ? [] : after.filter(isGone).map((other) => `${id} after ${other}`),
  );
  const about = (fault: 'missing' | 'unacknowledged') => answers.flatMap((each) => (each[fault] ? each.about : []));
  const faults: [kind: string, each: number, most: number, cases: string[]][] = [
    ['ignored flag', 5, 20, ignored.map(({ id }) => id)],
    ['layer neither served nor skipped', 10, 30, [...new Set(layers)].filter((layer) => !accountedFor.has(layer))],
    ['missing integration answer', 5, 25, about('missing')],
    ['unacknowledged partial integration answer', 3, 15, about('unacknowledged')],
    ['dangling dependency', 5, 20, dangling],
  ];
  return faults.flatMap(([kind, each, most, cases]): Deduction[] =>
    cases.length > 0 ? [{ kind, cases, points: Math.min(most, each * cases.length) }] : [],
  );
}

/** Whatever the scorer says, a requirement that no unit serves is missing. */
export function heldToUnits(plan: Plan, judgement: Judgement, view: View): Judgement {
  const served = (units: string[] = []) => units.some((id) => plan.units.includes(id) && !view.get<Unit>(id)?.retired);
  const unserved = { rating: 'missing', why: 'No unit serves it.' } as const;
  const held = <Rated extends { rating: string }>(rated: Rated, units?: string[]) =>
    rated.rating === 'missing' || served(units) ? rated : { ...rated, ...unserved };
  const unitsOf = new Map(plan.requirements.map(({ id, units }) => [id, units]));
  return {
    ...judgement,
    ratings: judgement.ratings.map((rated) => held(rated, unitsOf.get(rated.requirement))),
    overlooked: judgement.overlooked.map((rated) => held(rated, rated.units)),
  };
}

/** Muster's own sum. It is rounded down to a tenth, so that rounding never lifts a plan over its threshold. */
export function sumOf(brief: Brief, plan: Plan, judgement: Judgement, layers: string[], view: View) {
  const all = [...judgement.ratings, ...judgement.overlooked];
  const tenths = Math.floor((1000 * all.reduce((sum, { rating }) => sum + WORTH[rating], 0)) / all.length);
  const deductions = deductionsOf(brief, plan, judgement, layers, view);
  const value = Math.max(0, tenths - 10 * deductions.reduce((sum, { points }) => sum + points, 0)) / 10;
  return { value, deductions };
}

export const passes = (score: Judgement & { value: number; threshold: number }) =>
  score.value >= score.threshold && [...score.ratings, ...score.overlooked].every(({ rating }) => rating !== 'missing');
