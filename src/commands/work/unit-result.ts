import { find, resolve } from '../../domain/kind.ts';
import { UNIT, type Unit } from '../../domain/work/model.ts';
import { nextStepFor } from '../../domain/work/next-step.ts';
import { summaryLine, summaryOf } from '../../domain/work/views.ts';
import type { Draft } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { View } from '../../ledger/rules.ts';
import type { Context } from '../../project/context.ts';
import { text } from '../inputs.ts';

export const unitId = text('The unit: its id, or a unique beginning of it.');

export function unitResult(id: string, view: View) {
  const unit = find(view, UNIT, id);
  return { ...summaryOf(unit, view), next: nextStepFor(unit) };
}

export const showUnitResult = (result: ReturnType<typeof unitResult>) =>
  [summaryLine(result), result.next && `Next: ${result.next}`].filter(Boolean).join('\n');

/** Writes to one unit, and answers with how it stands afterwards. */
export async function changeUnit(context: Context, typed: string, decide: (unit: Unit, state: Reader) => Draft[]) {
  let id = typed;
  const { state } = await context.write((before) => {
    const unit = resolve(before, UNIT, typed);
    id = unit.id;
    return decide(unit, before);
  });
  return unitResult(id, state);
}
