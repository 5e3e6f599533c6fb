import { unitLinked } from '../../domain/work/events.ts';
import { usageError } from '../../kernel/refusal.ts';
import { defineCommand } from '../command.ts';
import { linkFlags, resolveLinks } from './new-unit.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: { id: unitId, ...linkFlags },
  positionals: ['id'],
  run: (input, context) =>
    changeUnit(context, input.id, (unit, state) => {
      if (input.after.length === 0 && !input.for && input.priority === undefined)
        throw usageError('Give --after, --for or --priority.', ['muster work link --help']);
      return [unitLinked(unit.id, resolveLinks(input, state))];
    }),
  show: showUnitResult,
});
