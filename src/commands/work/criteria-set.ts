import { criterionOf } from '../../domain/work/coverage.ts';
import { criterionChanged } from '../../domain/work/criteria-events.ts';
import { usageError } from '../../kernel/refusal.ts';
import { defineCommand } from '../command.ts';
import { optionalText, text } from '../inputs.ts';
import { applyToOne, commandFlags } from './criteria-flags.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: {
    id: unitId,
    criterion: text('Such as c1. Its flags need no "cN", and each replaces the commands of its kind.'),
    text: optionalText('New words for it.'),
    ...commandFlags,
  },
  positionals: ['id', 'criterion'],
  run: (input, context) =>
    changeUnit(context, input.id, (unit) => {
      if (!input.text && [input.check, input.guard, input.holdout, input.verify].flat().length === 0)
        throw usageError('Give --text, --check, --guard, --holdout or --verify.', ['muster work criteria set --help']);
      const before = criterionOf(unit, input.criterion);
      const kept = before.commands.filter(({ kind }) => input[kind].length === 0);
      const after = { id: before.id, text: input.text ?? before.text, verify: before.verify, commands: kept };
      const { text, commands, verify } = applyToOne(after, unit.criteria.indexOf(before) + 1, input, context);
      return [criterionChanged(unit.id, { criterion: before.id, text, commands, verify })];
    }),
  show: showUnitResult,
});
