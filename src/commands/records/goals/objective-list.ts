import { OBJECTIVES } from '../../../domain/records/goals/model.ts';
import { listCommand } from '../list.ts';
import { goalLine, objectiveSummary } from './views.ts';

export default listCommand({ noun: 'objective', tags: OBJECTIVES, view: objectiveSummary, line: goalLine });
