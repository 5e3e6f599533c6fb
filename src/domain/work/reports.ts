import { clip } from '../../kernel/text.ts';
import type { Stamp } from '../kind.ts';
import type { Unit } from './model.ts';

// A unit is read and written whole, so what it keeps of its past is bounded.
const MOST_EARLIER = 50;
const MOST_CHARACTERS = 2000;

export const withReport = (unit: Unit, text: string, stamp: Stamp): Unit => ({
  ...unit,
  report: { ...stamp, text },
  ...(unit.report && {
    earlierReports: [...(unit.earlierReports ?? []), clip(unit.report.text, MOST_CHARACTERS)].slice(-MOST_EARLIER),
  }),
});
