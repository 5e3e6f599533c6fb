import { describeWriter, find } from '../../../domain/kind.ts';
import { MILESTONE } from '../../../domain/records/goals/model.ts';
import { UNITS, type Unit } from '../../../domain/work/model.ts';
import { summaryLine, summaryOf } from '../../../domain/work/views.ts';
import { indent, oneLine } from '../../../kernel/text.ts';
import type { View } from '../../../ledger/rules.ts';
import { showPage } from '../../paging.ts';
import { attachmentLines, attachmentsOf } from '../artifacts/view.ts';
import { definePage, FIRST_ROWS, factLines, partOf, showCommand } from '../page.ts';
import { milestoneSummary } from './views.ts';

const unitRow = (unit: Unit, view: View) => ({
  ...summaryOf(unit, view),
  report: unit.report && { ...unit.report, text: oneLine(unit.report.text, 300) },
});

function unitLine({ report, ...summary }: ReturnType<typeof unitRow>) {
  const news = report && `\n    ${describeWriter(report)} on ${report.at.slice(0, 10)}: ${report.text}`;
  return summaryLine(summary) + (news ?? '');
}

export const milestonePage = definePage({
  read(id, state, slice = FIRST_ROWS) {
    const milestone = find(state, MILESTONE, id);
    const units = state.list<Unit>(UNITS.under(id), slice).map((unit) => unitRow(unit, state));
    const open = milestone.retired ? 0 : milestone.criteria.findIndex(({ cover }) => !cover) + 1;
    return {
      ...milestoneSummary(milestone, state),
      criteria: milestone.criteria.map(({ text, cover }, index) => ({
        id: `c${index + 1}`,
        text,
        state: cover ? 'claimed' : 'open',
        cover,
      })),
      retired: milestone.retired,
      units: partOf(units, state.count(UNITS.under(id)), slice, `muster milestone show ${id}`),
      attachments: attachmentsOf(id, state),
      next: open ? `muster milestone cover ${id} --criterion c${open} --why "<how it is met>"` : undefined,
    };
  },
  show: ({ id, outcome, status, progress, criteria, objective, retired, units, attachments, next }) =>
    [
      `${id}  ${outcome}`,
      `${status}; ${progress}`,
      ...criteria.flatMap(({ id, state, text, cover }) => [
        `  ${id} [${state}] ${text}`,
        ...(cover ? [`     claimed by ${describeWriter(cover)}: ${cover.why}`] : []),
      ]),
      ...factLines({ Objective: objective, Retired: retired?.why }),
      'Units:',
      indent(showPage(units, unitLine, `None. To add one: muster work add "<outcome>" --for ${id}`)),
      ...attachmentLines(attachments),
      ...factLines({ 'Once it holds': next }),
    ].join('\n'),
});

export default showCommand(MILESTONE, milestonePage);
