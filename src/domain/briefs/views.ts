import { Refusal } from '../../kernel/refusal.ts';
import { clip, count, fenced, oneLine } from '../../kernel/text.ts';
import type { View } from '../../ledger/rules.ts';
import { describeWriter } from '../kind.ts';
import type { Unit } from '../work/model.ts';
import { type Brief, currentPlan, hasPassed, plannedUnits } from './model.ts';

const MOST_WORDS_OF_BRIEF = 8000;
const MOST_BESIDES = 2000;

/** Why a unit cannot be started yet: its brief's plan may still change. */
export function planRefusal(view: View, unit: Unit): Refusal | undefined {
  const brief = unit.brief ? view.get<Brief>(unit.brief) : undefined;
  if (!brief) return undefined;
  const { id } = brief;
  const refusal = (code: string, why: string, ...hints: string[]) =>
    new Refusal(code, `${unit.id} cannot start: the plan of ${id} ${why}.`, hints);
  if (!currentPlan(brief)) return refusal('plan-outdated', 'is older than the brief', `muster go ${id}`);
  // Two clones planned the brief at once, and this unit is of the plan that lost.
  if (unit.key && !brief.plan?.units.includes(unit.id))
    return refusal('not-in-plan', 'does not hold it', `muster work retire ${unit.id} --why "Not in the plan"`);
  if (brief.score && !hasPassed(brief))
    return refusal('plan-halted', 'is halted', `muster brief show ${id}`, `muster go ${id} --auto-fix`);
  if (!brief.score) return refusal('plan-unscored', 'has not been scored', `muster go ${id}`, `muster verify ${id}`);
  if (!brief.audit) return refusal('plan-unaudited', 'has not been audited', `muster go ${id}`, `muster audit ${id}`);
  return undefined;
}

/** The brief as agents and people read it. */
export const readable = (text: string) => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** Every requirement, those that the planner overlooked too, with its units and its rating. */
export function requirementsOf({ plan, score }: Brief) {
  const listed = (plan?.requirements ?? []).map((requirement, index) => ({
    ...requirement,
    rating: score?.ratings[index]?.rating,
    why: score?.ratings[index]?.why,
  }));
  const overlooked = (score?.overlooked ?? []).map(({ quote, units, rating, why }, index) => ({
    id: `r${listed.length + index + 1}`,
    ...{ quote, units, rating, why },
  }));
  return [...listed, ...overlooked];
}

/** What cost the plan points. */
export const gapsOf = (brief: Brief) => [
  ...requirementsOf(brief).flatMap(({ id, quote, rating, why }) =>
    rating && rating !== 'full'
      ? `${id} is ${rating}: "${oneLine(quote, 200)}"${why ? ` ${oneLine(why, 500)}` : ''}`
      : [],
  ),
  ...(brief.score?.deductions ?? []).map(({ kind, cases, points }) => `${points} off, ${kind}: ${cases.join('; ')}`),
];

const section = (title: string, items: string[], most: number) =>
  items.length > 0 ? `${title}\n\n${fenced(clip(items.map((item) => `- ${item}`).join('\n'), most), 'text')}` : '';

/** The words of a unit's brief that bear on it, as Markdown for a prompt. Empty for a unit with no brief. */
export function briefingOfBrief(view: View, unit: Unit) {
  const brief = unit.brief ? view.get<Brief>(unit.brief) : undefined;
  if (!brief) return '';
  const { plan, answers, closing, text } = brief;
  const whole = plan?.units.join() === unit.id && text.length <= MOST_WORDS_OF_BRIEF;
  const quotes = [
    ...requirementsOf(brief).filter(({ units }) => units.includes(unit.id)),
    ...(closing?.gaps ?? []).filter((gap) => gap.unit === unit.id),
  ].map(({ quote }) => quote);
  const settled = [
    ...answers.map(({ question, text }) => `${question} ${text}`),
    ...(plan?.assumptions ?? []).map(({ text }) => text),
  ];
  return [
    whole
      ? `The brief that this unit serves:\n\n${fenced(readable(text), 'text')}`
      : section(
          `This unit is one part of the brief ${brief.id}, and serves these words of it (\`muster brief show ${brief.id} --text\` prints the rest):`,
          quotes,
          MOST_WORDS_OF_BRIEF,
        ),
    section('Settled or assumed in planning:', settled, MOST_BESIDES),
    section('The brief rules out:', whole ? [] : (plan?.nonGoals ?? []), MOST_BESIDES),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Where requirements and units have come apart since the score. */
function looseEnds(brief: Brief, view: View) {
  const units = plannedUnits(brief, view);
  const requirements = requirementsOf(brief);
  const wanted = new Set([...requirements.flatMap((each) => each.units), ...units.flatMap(({ after }) => after)]);
  return [
    ...requirements
      .filter((each) => each.rating !== 'missing' && !units.some(({ id }) => each.units.includes(id)))
      .map(({ quote }) => `No unit serves "${oneLine(quote, 200)}" any more.`),
    ...units
      .filter(({ id, done }) => !done && !wanted.has(id))
      .map(
        ({ id }) => `The brief no longer asks for ${id}. To leave it out: muster work retire ${id} --why "Not wanted"`,
      ),
  ];
}

/** What the owner should know of a brief before saying yes to its delivery. */
export function approvalNotes(view: View, briefId: string): string[] {
  const brief = view.get<Brief>(briefId);
  if (!brief?.plan) return [];
  const { plan, score, forced, audit, closing } = brief;
  const yaml = Object.entries(plan.harness ?? {}).map(([key, command]) => `${key}: ${JSON.stringify(command)}`);
  const unquoted = score?.unquoted.length ?? 0;
  return [
    !currentPlan(brief) && `The brief has changed since this work was planned: muster go ${brief.id}`,
    forced &&
      `${describeWriter(forced)} forced the plan past its score of ${score?.value} (threshold ${score?.threshold}).`,
    ...gapsOf(brief).map((gap) => `In the plan, ${gap}`),
    ...looseEnds(brief, view),
    unquoted > 0 && `No requirement quotes ${count(unquoted, 'passage')} of the brief: muster brief show ${brief.id}`,
    // These answers are unsigned, so one that says it is a person's is shown too.
    ...brief.answers.map((answer) => `${describeWriter(answer)} answered "${answer.question}": ${answer.text}`),
    ...plan.assumptions.map(({ text }) => `Assumed: ${text}`),
    ...plan.skippedLayers.map(({ layer, why }) => `Skipped the layer ${layer}: ${why}`),
    ...plan.integrations.flatMap(({ unit, reached, data, services }) =>
      [reached, data, services].map((answer) => answer?.unsure && `Unsure about ${unit}: ${answer.unsure}`),
    ),
    ...(audit?.notes ?? []),
    yaml.length > 0 &&
      `This adds a test harness. To have later work held to it, put in muster.yaml: ${yaml.join(' and ')}`,
    ...(closing?.gaps ?? []).flatMap(({ what, unit }) =>
      view.get<Unit>(unit)?.proposal && !view.get<Unit>(unit)?.retired
        ? `Gap in the result: ${what} To have it built: muster work accept ${unit}`
        : [],
    ),
  ].filter((note): note is string => !!note);
}
