import { MILESTONES } from '../../../domain/records/goals/model.ts';
import { listCommand } from '../list.ts';
import { goalLine, milestoneSummary } from './views.ts';

export default listCommand({ noun: 'milestone', tags: MILESTONES, view: milestoneSummary, line: goalLine });
