import { briefingOfBrief } from '../domain/briefs/views.ts';
import { answersText, documentsText, lessonsFor, lessonsText } from '../domain/owner/prompting.ts';
import { describeFinding } from '../domain/proof/finding.ts';
import { guidanceFor } from '../domain/records/guidance.ts';
import { commandsOf, labelOf } from '../domain/work/coverage.ts';
import type { Criterion, Unit } from '../domain/work/model.ts';
import { clip, fenced, oneLine } from '../kernel/text.ts';
import type { Reader } from '../ledger/reader.ts';

const MEANING = {
  check: 'Check: it must fail without your change and pass with it.',
  guard: 'Guard: it must pass with your change.',
};

function criterionText(unit: Unit, criterion: Criterion) {
  const { text, owner, verify, block } = criterion;
  return [
    `### ${labelOf(unit, criterion)}: ${text}`,
    ...commandsOf(criterion).map(({ kind, command }) =>
      kind === 'holdout'
        ? 'A test that you cannot see checks this too, so make it hold in general.'
        : `${MEANING[kind]}\n${fenced(command, 'sh')}`,
    ),
    verify && `How to tell: ${verify}`,
    owner && 'The owner judges this one. Build for it, but you cannot cover it.',
    block && `It waits on ${block.on}${block.why ? `: ${block.why}` : ''}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export const section = (title: string, body: string | false | undefined) =>
  body ? `## ${title}\n\n${body.trim()}\n\n` : '';

const bullets = (lines: string[]) => lines.map((line) => `- ${line}`).join('\n');

/** What anyone who works on a unit needs to know about it, and nothing of other units' criteria. */
export function briefingOf(unit: Unit, state: Reader, lessons = lessonsFor(state, 'worker', unit.outcome)) {
  const earlier = unit.after
    .slice(0, 20)
    .flatMap((id) => state.get<Unit>(id) ?? [])
    .filter(({ retired }) => !retired);
  const scope = [
    unit.touches.length > 0 &&
      `It is expected to edit: ${unit.touches.join(', ')}. Other work goes on beside it, so edit elsewhere only if you must.`,
    unit.mayChange.length > 0 && `It may change these existing tests or test settings: ${unit.mayChange.join(', ')}.`,
  ];
  return [
    section(`The unit (${unit.id})`, [unit.outcome, unit.notes, ...scope].filter(Boolean).join('\n\n')),
    section('Criteria', unit.criteria.map((criterion) => criterionText(unit, criterion)).join('\n\n')),
    section('The brief that it serves', unit.brief && briefingOfBrief(state, unit)),
    section('Already done before it', bullets(earlier.map(({ outcome }) => oneLine(outcome, 200)))),
    section('What this project has settled', guidanceFor(state, unit.outcome)),
    section('Documents', documentsText(state, unit.outcome)),
    section('Lessons', lessonsText(lessons)),
    section("The owner's answers", answersText(state, unit.id)),
    section('Last report', unit.report && clip(unit.report.text, 8000)),
    section(
      'Why it was sent back',
      unit.findings?.length ? fenced(unit.findings.slice(0, 12).map(describeFinding).join('\n\n')) : '',
    ),
  ].join('');
}
