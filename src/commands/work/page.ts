import { describeWriter, find } from '../../domain/kind.ts';
import { describeFinding } from '../../domain/proof/finding.ts';
import { walkView } from '../../domain/records/runbooks/model.ts';
import { UNIT } from '../../domain/work/model.ts';
import { criterionLines, criterionView, remarksOn } from '../../domain/work/views.ts';
import { describeSpend } from '../../kernel/spend.ts';
import { count, indent } from '../../kernel/text.ts';
import { attachmentLines, attachmentsOf } from '../records/artifacts/view.ts';
import { clashesOn, eventLines } from '../records/history.ts';
import { definePage, factLines } from '../records/page.ts';
import { unitResult } from './unit-result.ts';

export const unitPage = definePage({
  async read(id, state) {
    const unit = find(state, UNIT, id);
    const { notes, after, touches, mayChange, milestone, brief, added, proposal, report, block } = unit;
    const { retired, attempts, spend, ending, findings, held, done, reverted } = unit;
    return {
      ...unitResult(id, state),
      criteria: unit.criteria.map((criterion) => criterionView(unit, criterion)),
      ...{ notes, after, touches, mayChange, milestone, brief, added, proposal, report, block },
      ...{ retired, attempts, spend, ending, findings, held, done, reverted },
      runbook: walkView(id, state),
      attachments: attachmentsOf(id, state),
      clashes: await clashesOn(id, state),
    };
  },
  show: (unit) =>
    [
      `${unit.id}  ${unit.outcome}`,
      `${unit.status}; ${remarksOn(unit)}`,
      ...unit.criteria.flatMap(criterionLines).map((line) => indent(line)),
      ...factLines({
        Proposed:
          unit.proposal && `by ${describeWriter(unit.added)}${unit.proposal.why ? `: ${unit.proposal.why}` : ''}`,
        Notes: unit.notes,
        After: unit.after.join(', '),
        Touches: unit.touches.join(', '),
        'May change': unit.mayChange.join(', '),
        Milestone: unit.milestone,
        Brief: unit.brief,
        Runbook: unit.runbook && `${unit.runbook.name} (${unit.runbook.runbook}), ${unit.runbook.progress}`,
        'Last stage': unit.runbook?.passed.at(-1)?.note,
        Blocked: unit.block?.why,
        Retired: unit.retired?.why,
        Report:
          unit.report && `${unit.report.text}\n  by ${describeWriter(unit.report)} on ${unit.report.at.slice(0, 10)}`,
        Spent: unit.spend.calls > 0 && `${count(unit.attempts, 'attempt')}, ${describeSpend(unit.spend)}`,
        'Last run': unit.ending && `${unit.ending.terminal} (${unit.ending.reason}). ${unit.ending.message}`,
        'Sent back': unit.findings?.length && `\n${indent(unit.findings.map(describeFinding).join('\n'))}`,
        Held: !unit.done && unit.held,
        Delivered: unit.done?.commit && `${unit.done.commit.slice(0, 7)} on ${unit.done.base}`,
        Reverted: unit.reverted && `noticed on ${unit.reverted.at.slice(0, 10)}`,
      }),
      ...attachmentLines(unit.attachments),
      ...eventLines('Clashes', unit.clashes),
      ...factLines({ Next: unit.next }),
    ].join('\n'),
});
