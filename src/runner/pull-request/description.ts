import type { Brief } from '../../domain/briefs/model.ts';
import { approvalNotes, readable } from '../../domain/briefs/views.ts';
import { describeReceipt, roundsIn } from '../../domain/proof/views.ts';
import { describeCriterion } from '../../domain/work/coverage.ts';
import type { Unit } from '../../domain/work/model.ts';
import { clip, count, fenced, oneLine, printable } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';
import { remarksForOwner } from '../delivery/approval.ts';

// GitHub takes 65,536 characters. The rest is left for what people add.
const MOST_CHARACTERS = 50_000;
const MOST_PER_BLOCK = 6000;
const [OPENING, CLOSING] = ['<!-- muster:proof -->', '<!-- /muster:proof -->'];

/** In a code block nobody is mentioned, no issue is closed and no markup is drawn. */
const quoted = (lines: string[]) => fenced(clip(printable(lines.join('\n')), MOST_PER_BLOCK), 'text');

const briefOf = ([first]: Unit[], state: Reader) => (first?.brief ? state.get<Brief>(first.brief) : undefined);

export function titleOf(units: Unit[], state: Reader) {
  const firstLine = readable(briefOf(units, state)?.text ?? '').match(/^[#\s]*(\S.*)/)?.[1];
  const outcome = oneLine(units[0]?.outcome ?? '');
  const several = firstLine && !firstLine.startsWith('---') ? oneLine(firstLine) : `${outcome}, and more`;
  return printable(units.length > 1 ? several : outcome);
}

function sectionOf(unit: Unit, state: Reader) {
  const rounds = roundsIn(state.history(unit.id));
  const receiptsOf = (kind: string) => rounds.findLast((round) => round.kind === kind)?.receipts ?? [];
  const receipts = [...receiptsOf('gate').filter(({ step }) => step === 'before'), ...receiptsOf('delivery')];
  return `### \`${unit.id}\` in ${unit.landing?.commit}\n\n${quoted([
    oneLine(unit.outcome, 500),
    '',
    ...unit.criteria.map((criterion) => oneLine(describeCriterion(unit, criterion), 300)),
    ...remarksForOwner(unit),
    '',
    ...receipts.map(describeReceipt),
  ])}`;
}

function proofOf(units: Unit[], state: Reader) {
  const brief = briefOf(units, state);
  const notes = brief ? approvalNotes(state, brief.id) : [];
  const parts = [
    `Muster proved ${count(units.length, 'unit')}. Each check failed without its change (\`before\`) and passed on this branch (\`merge\`). Later commits by others are not covered.`,
    ...(brief ? [`### Brief \`${brief.id}\`\n\n${quoted([readable(brief.text)])}`] : []),
    ...(notes.length > 0 ? [`### To know before merging\n\n${quoted(notes)}`] : []),
  ];
  let room = MOST_CHARACTERS - parts.join('\n\n').length;
  for (const [at, unit] of units.entries()) {
    const section = sectionOf(unit, state);
    room -= section.length + 2;
    parts.push(room > 0 ? section : `${count(units.length - at, 'more unit')} did not fit here.`);
    if (room <= 0) break;
  }
  const id = brief?.id ?? (units.length === 1 ? units[0]?.id : '<unit>');
  return [...parts, `Every receipt: \`muster sync && muster proof ${id}\`. Once merged: \`muster recheck\`.`].join(
    '\n\n',
  );
}

/** The description with Muster's part of it written anew. What people have written around that part stays. */
export function bodyOf(units: Unit[], state: Reader, present = '') {
  const [from, to] = [present.indexOf(OPENING), present.lastIndexOf(CLOSING)];
  const [before, after] =
    from >= 0 && to > from
      ? [present.slice(0, from), present.slice(to + CLOSING.length)]
      : [present && `${present}\n\n`, ''];
  return `${before}${OPENING}\n${proofOf(units, state)}\n${CLOSING}${after}`;
}
