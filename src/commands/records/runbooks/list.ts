import { RUNBOOKS } from '../../../domain/records/runbooks/model.ts';
import { listCommand } from '../list.ts';
import { runbookLine, runbookSummary } from './views.ts';

export default listCommand({ noun: 'runbook', tags: RUNBOOKS, view: runbookSummary, line: runbookLine });
