import { criterionAdded } from '../../domain/work/criteria-events.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';
import { applyToOne, criterionFlags, newCriterion } from './criteria-flags.ts';
import { changeUnit, showUnitResult, unitId } from './unit-result.ts';

export default defineCommand({
  input: { id: unitId, text: text('One more thing that must hold. Its flags need no "cN".'), ...criterionFlags },
  positionals: ['id', 'text'],
  run: (input, context) =>
    changeUnit(context, input.id, ({ id, criteria }) => {
      const criterion = newCriterion(input.text);
      applyToOne(criterion, criteria.length + 1, input, context);
      return [criterionAdded(id, criterion)];
    }),
  show: showUnitResult,
});
