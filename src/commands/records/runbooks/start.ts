import { resolveId } from '../../../domain/kind.ts';
import { walkStarted } from '../../../domain/records/runbooks/events.ts';
import { RUNBOOK, walkOfUnit, walkView } from '../../../domain/records/runbooks/model.ts';
import { UNIT } from '../../../domain/work/model.ts';
import { defineCommand } from '../../command.ts';
import { changeRecord, idOf } from '../change.ts';
import { showWalk } from './views.ts';

export default defineCommand({
  input: { id: idOf(RUNBOOK), for: idOf(UNIT) },
  positionals: ['id'],
  async run(input, context) {
    const { id, state } = await changeRecord(context, UNIT, input.for, (unit, before) => [
      walkStarted(walkOfUnit(unit.id), { runbook: resolveId(before, RUNBOOK, input.id) }),
    ]);
    return { ...walkView(id, state) };
  },
  show: showWalk,
});
