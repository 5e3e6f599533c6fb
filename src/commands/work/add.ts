import { defineCommand } from '../command.ts';
import { addUnit, newUnitInput } from './new-unit.ts';
import { showUnitResult } from './unit-result.ts';

export default defineCommand({
  input: newUnitInput,
  positionals: ['outcome'],
  help: `Example:
  muster work add "Slugs drop accents" --criteria "é becomes e" --check "c1 node --test test/accents.test.js"

The check may name a test that does not exist yet: the worker writes it. "muster run" needs at least one check or guard.`,
  run: (input, context) => addUnit(input, context),
  show: showUnitResult,
});
