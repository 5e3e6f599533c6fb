import { find } from '../../../domain/kind.ts';
import { RUNBOOK, RUNBOOKS, unitOfWalk, walkView } from '../../../domain/records/runbooks/model.ts';
import { UNIT } from '../../../domain/work/model.ts';
import { indent, oneLine } from '../../../kernel/text.ts';
import { showPage } from '../../paging.ts';
import { definePage, FIRST_ROWS, factLines, partOf, showCommand } from '../page.ts';
import { runbookSummary } from './views.ts';

export const runbookPage = definePage({
  read(id, state, slice = FIRST_ROWS) {
    const summary = runbookSummary(find(state, RUNBOOK, id), state);
    const units = state.tagged(RUNBOOKS.walks(id), { ...slice, reverse: true }).map((walk) => {
      const unit = find(state, UNIT, unitOfWalk(walk.id));
      return { id: unit.id, outcome: unit.outcome, progress: walkView(unit.id, state)?.progress ?? '' };
    });
    return { ...summary, units: partOf(units, summary.walkers, slice, `muster runbook show ${id}`) };
  },
  show: ({ id, name, stages, retired, units }) =>
    [
      `${id}  ${name}`,
      ...stages.map((stage, index) => `  ${index + 1}. ${stage}`),
      ...factLines({ Retired: retired }),
      'Units:',
      indent(
        showPage(
          units,
          (unit) => `${unit.id}  ${oneLine(unit.outcome)} (${oneLine(unit.progress)})`,
          `None. To begin: muster runbook start ${id} --for <unit>`,
        ),
      ),
    ].join('\n'),
});

export default showCommand(RUNBOOK, runbookPage);
