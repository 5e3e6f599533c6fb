import { pathsAllowed } from '../../domain/work/criteria-events.ts';
import { usageError } from '../../kernel/refusal.ts';
import { defineCommand } from '../command.ts';
import { texts } from '../inputs.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: { id: unitId, paths: texts('Globs of existing tests or test config.') },
  positionals: ['id', 'paths'],
  run: ({ id, paths }, context) =>
    changeUnit(context, id, (unit) => {
      if (paths.length === 0) throw usageError('Name at least one path.', ['muster work allow --help']);
      return [pathsAllowed(unit.id, { paths })];
    }),
  show: showUnitResult,
});
