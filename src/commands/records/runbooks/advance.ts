import * as v from 'valibot';
import { find } from '../../../domain/kind.ts';
import { stagePassed } from '../../../domain/records/runbooks/events.ts';
import { WALK, walkOfUnit, walkView } from '../../../domain/records/runbooks/model.ts';
import { UNIT } from '../../../domain/work/model.ts';
import { defineCommand } from '../../command.ts';
import { optionalText, whole } from '../../inputs.ts';
import { changeRecord, idOf } from '../change.ts';
import { showWalk } from './views.ts';

export default defineCommand({
  input: {
    unit: idOf(UNIT),
    note: optionalText('What came of the stage.'),
    stage: v.optional(whole('Refuse unless it is at this stage.', 1, 1000)),
  },
  positionals: ['unit'],
  async run({ unit, note, stage }, context) {
    const { id, state } = await changeRecord(context, UNIT, unit, ({ id }, before) => {
      const walk = find(before, WALK, walkOfUnit(id));
      return [stagePassed(walk.id, { stage: stage ?? walk.passed.length + 1, note })];
    });
    return { ...walkView(id, state) };
  },
  show: showWalk,
});
