import { resolveId } from '../../domain/kind.ts';
import { UNIT } from '../../domain/work/model.ts';
import { defineCommand } from '../command.ts';
import { eventLines, historyFlag, historyOf } from '../records/history.ts';
import { unitPage } from './page.ts';
import { unitId } from './unit-result.ts';

export default defineCommand({
  input: { id: unitId, history: historyFlag },
  positionals: ['id'],
  async run(input, context) {
    const state = await context.read();
    const id = resolveId(state, UNIT, input.id);
    return { ...(await unitPage.read(id, state)), history: input.history ? await historyOf(id, state) : undefined };
  },
  show: (unit) => [unitPage.show(unit), ...eventLines('History', unit.history)].join('\n'),
});
