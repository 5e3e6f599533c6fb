import type { View } from '../../ledger/rules.ts';
import { prefixOf } from '../kind.ts';
import { type Guideline, guidelineKindOf } from '../records/guidelines/model.ts';
import { coverCommand, labelOf } from '../work/coverage.ts';
import { UNIT, type Unit } from '../work/model.ts';
import { nextStepFor } from '../work/next-step.ts';

interface Wording {
  /** What is asked, in a few of Muster's own words. */
  asks: string;
  /** Someone's text, of any length. */
  about: string;
  /** What the owner can type to answer. */
  command: string;
}

function askOfUnit(unit: Unit, ask: string): Wording {
  const { id, outcome } = unit;
  const person = unit.criteria.find((criterion) => criterion.id === ask);
  if (person)
    return { asks: `Confirm ${labelOf(unit, person)}`, about: person.text, command: coverCommand(unit, person) };
  if (ask === 'decision') {
    const blocked =
      unit.block?.on === 'decision'
        ? undefined
        : unit.criteria.find(({ block, owner }) => !owner && block?.on === 'decision');
    return {
      asks: 'Decide',
      about: (blocked ?? unit).block?.why ?? blocked?.text ?? outcome,
      command: `muster work unblock ${id}${blocked ? ` --criterion ${labelOf(unit, blocked)}` : ''} --why "<the answer>"`,
    };
  }
  const asks = { proposal: 'Accept or decline', delivery: 'Approve delivery', exemption: 'Allow a change to tests' }[
    ask
  ];
  return { asks: asks ?? 'Look at a stopped unit', about: outcome, command: nextStepFor(unit) ?? `muster show ${id}` };
}

/** The words for one row tagged WAITING. */
export function describeWaiting({ id, sort }: { id: string; sort: string }, view: View): Wording {
  const ask = sort.slice(sort.indexOf(' ') + 1);
  const unit = prefixOf(id) === UNIT.prefix && view.get<Unit>(id);
  if (unit) return askOfUnit(unit, ask);
  const kind = guidelineKindOf(id);
  const guideline = kind && view.get<Guideline>(id);
  if (!guideline) return { asks: 'Answer', about: ask, command: `muster show ${id}` };
  return {
    asks: `Replace your ${kind.noun} ${guideline.supersedes}`,
    about: guideline.text,
    command: `muster ${kind.noun} confirm ${id}`,
  };
}
