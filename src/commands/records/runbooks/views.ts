import { RUNBOOKS, type Runbook, type WalkView } from '../../../domain/records/runbooks/model.ts';
import { count, oneLine } from '../../../kernel/text.ts';
import type { Reader } from '../../../ledger/reader.ts';

export const runbookSummary = ({ id, name, stages, retired }: Runbook, state: Reader) => ({
  id,
  name,
  stages,
  retired: retired?.why,
  walkers: state.count(RUNBOOKS.walks(id)),
});

export const runbookLine = ({ id, name, stages, retired, walkers }: ReturnType<typeof runbookSummary>) =>
  `${id}  ${oneLine(name)} (${retired ? 'retired; ' : ''}${count(stages.length, 'stage')}; ${count(walkers, 'unit')})`;

export const showWalk = ({ unit, name, progress, stage }: Partial<WalkView>) =>
  `${unit} in "${name}": ${progress}${stage ? `\nWhen it is passed: muster runbook advance ${unit}` : ''}`;
