import { type Brief, currentPlan, openFlags, stageOf } from '../../domain/briefs/model.ts';
import { gapsOf, requirementsOf } from '../../domain/briefs/views.ts';
import { describeWriter } from '../../domain/kind.ts';
import { UNITS, type Unit } from '../../domain/work/model.ts';
import { criterionLines, criterionView, summaryLine, summaryOf } from '../../domain/work/views.ts';
import { EXIT } from '../../kernel/refusal.ts';
import { describeSpend } from '../../kernel/spend.ts';
import { indent, oneLine } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';

const MOST_PASSAGES_SHOWN = 10;

function nextFor(brief: Brief, stage: ReturnType<typeof stageOf>) {
  const { id } = brief;
  if (stage === 'unplanned' && openFlags(brief).length > 0) return [`muster question ${id}`, `muster go ${id}`];
  if (stage === 'done') return [];
  if (stage === 'dropped')
    return [brief.dropped ? `muster undo ${brief.dropped.event}` : `muster capture ${id} --again`];
  if (stage !== 'halted') return [`muster go ${id}`];
  return [`muster go ${id} --auto-fix`, `muster brief revise ${id} --file <path>`, `muster go ${id} --force`];
}

/** A brief as every command of planning gives it. */
export function briefView(brief: Brief, state: Reader) {
  const { id, title, version, digest, source, assets, added, plan, score, forced, audit, closing, spend } = brief;
  const status = stageOf(brief, state);
  const units = state.list<Unit>(UNITS.ofBrief(id)).filter(({ retired }) => !retired);
  return {
    ...{ id, title, status, version, digest, source, assets, added },
    flags: (brief.flags ?? []).map((raised) => ({
      ...raised,
      answer: brief.answers.find(({ flag }) => flag === raised.id)?.text,
    })),
    /** The plan, and all that follows, is of the brief as it was before a change. */
    outdated: !!plan && !currentPlan(brief),
    requirements: requirementsOf(brief),
    units: units.map((unit) => ({
      ...summaryOf(unit, state),
      ...{ key: unit.key, layer: unit.layer, after: unit.after, touches: unit.touches, mayChange: unit.mayChange },
      criteria: unit.criteria.map((criterion) => criterionView(unit, criterion)),
    })),
    assumptions: plan?.assumptions ?? [],
    nonGoals: plan?.nonGoals ?? [],
    skippedLayers: plan?.skippedLayers ?? [],
    integrations: plan?.integrations ?? [],
    score: score?.value,
    threshold: score?.threshold,
    gaps: gapsOf(brief),
    unquoted: score?.unquoted ?? [],
    ...{ forced, audit, closing, spend },
    next: nextFor(brief, status),
  };
}

export type BriefView = ReturnType<typeof briefView>;

const listed = (title: string, lines: string[]) => (lines.length > 0 ? `${title}:\n${indent(lines.join('\n'))}` : '');

export const flagLines = ({ flags }: Pick<BriefView, 'flags'>) =>
  flags.map(
    ({ id, kind, text, question, suggestion, answer }) =>
      `${id} (${kind}) ${text}\n   ${question} ${answer ? `Answered: ${answer}` : `Suggested: ${suggestion}`}`,
  );

function scoreLines({ id, score, threshold, status, forced, gaps, unquoted }: BriefView) {
  if (score === undefined) return [];
  const why = score < (threshold ?? 0) ? 'it is under the threshold' : 'a requirement is missing';
  const verdict = forced ? ` Forced by ${describeWriter(forced)}.` : status === 'halted' ? ` Halted: ${why}.` : '';
  const rest = unquoted.length - MOST_PASSAGES_SHOWN;
  return [
    `Score: ${score} (threshold ${threshold}).${verdict}`,
    indent(gaps.join('\n')),
    listed('No requirement quotes these passages, and the scorer took them for background', [
      ...unquoted.slice(0, MOST_PASSAGES_SHOWN).map((passage) => `"${oneLine(passage)}"`),
      ...(rest > 0 ? [`and ${rest} more: muster brief show ${id} --json`] : []),
    ]),
  ];
}

const unitLines = (unit: BriefView['units'][number]) => [
  summaryLine(unit),
  ...unit.criteria.flatMap(criterionLines).map((line) => indent(line)),
  ...(unit.mayChange.length > 0 ? [`  may change: ${unit.mayChange.join(', ')}`] : []),
];

export function showBrief(brief: BriefView) {
  const { id, title, status, version, added, spend, next } = brief;
  return [
    `${id}  ${title}`,
    `${status}; version ${version}; by ${describeWriter(added)}${spend.calls > 0 ? `; planning: ${describeSpend(spend)}` : ''}`,
    listed(
      'Assets',
      brief.assets.map(({ name }) => name),
    ),
    listed('Flags', flagLines(brief)),
    brief.outdated && 'The brief has changed since the plan below was made.',
    listed(
      'Requirements',
      brief.requirements.map(
        ({ id, quote, units, rating }) =>
          `${id}${rating ? ` [${rating}]` : ''} "${oneLine(quote)}" → ${units.join(', ') || 'no unit'}`,
      ),
    ),
    listed('Units', brief.units.flatMap(unitLines)),
    listed(
      'Assumed',
      brief.assumptions.map(({ flag, text }) => (flag ? `${flag}: ${text}` : text)),
    ),
    listed('Ruled out', brief.nonGoals),
    listed(
      'Skipped layers',
      brief.skippedLayers.map(({ layer, why }) => `${layer}: ${why}`),
    ),
    ...scoreLines(brief),
    listed('Audit', brief.audit?.notes ?? []),
    brief.closing &&
      (listed(
        'Gaps in the result',
        brief.closing.gaps.map(({ what, unit }) => `${unit}  ${what}`),
      ) ||
        (['proven', 'done'].includes(status) && 'Walked against the result: no gaps.')),
    status === 'planned' &&
      'To change the plan first: muster work criteria set, work criteria add, work link, work retire.',
    next.map((command, index) => `${index === 0 ? 'Next:' : '  or:'} ${command}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n');
}

export const exitOfPlan = ({ status }: Pick<BriefView, 'status'>) =>
  status === 'halted' || status === 'dropped' ? EXIT.refused : EXIT.done;
