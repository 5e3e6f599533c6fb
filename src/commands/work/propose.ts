import { defineCommand } from '../command.ts';
import { optionalText } from '../inputs.ts';
import { addUnit, newUnitInput } from './new-unit.ts';
import { showUnitResult } from './unit-result.ts';

export default defineCommand({
  input: { ...newUnitInput, why: optionalText('Why it is worth doing.') },
  positionals: ['outcome'],
  run: (input, context) => addUnit(input, context, { why: input.why }),
  show: showUnitResult,
});
