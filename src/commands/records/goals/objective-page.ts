import { find } from '../../../domain/kind.ts';
import { MILESTONES, type Milestone, OBJECTIVE } from '../../../domain/records/goals/model.ts';
import { indent } from '../../../kernel/text.ts';
import { showPage } from '../../paging.ts';
import { definePage, FIRST_ROWS, factLines, partOf, showCommand } from '../page.ts';
import { goalLine, milestoneSummary, objectiveSummary } from './views.ts';

export const objectivePage = definePage({
  read(id, state, slice = FIRST_ROWS) {
    const objective = find(state, OBJECTIVE, id);
    const items = state.list<Milestone>(MILESTONES.of(id), slice).map((one) => milestoneSummary(one, state));
    return {
      ...objectiveSummary(objective, state),
      why: objective.why,
      retired: objective.retired,
      milestones: partOf(items, state.count(MILESTONES.of(id)), slice, `muster objective show ${id}`),
    };
  },
  show: ({ id, outcome, status, progress, why, retired, milestones }) =>
    [
      `${id}  ${outcome}`,
      `${status}; ${progress}`,
      ...factLines({ Why: why, Retired: retired?.why }),
      'Milestones:',
      indent(showPage(milestones, goalLine, `None. To add one: muster milestone add "<outcome>" --for ${id}`)),
    ].join('\n'),
});

export default showCommand(OBJECTIVE, objectivePage);
