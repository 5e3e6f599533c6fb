import { count } from '../../kernel/text.ts';
import type { View } from '../../ledger/rules.ts';
import { describeWriter } from '../kind.ts';
import { hasOwner, isEnrolledMachine, projectOf } from '../project/model.ts';
import { coverCommand, hasCommands, labelOf, uncovered } from '../work/coverage.ts';
import { isClosed, type Unit } from '../work/model.ts';
import { nextStepFor } from '../work/next-step.ts';
import type { Wording } from './wording.ts';

function adviceOn(proven: Unit[], unfinished: number, view: View) {
  const project = projectOf(view);
  // Before the owner's first act no machine is enrolled, not even theirs.
  if (hasOwner(project) && proven.some(({ proof }) => !isEnrolledMachine(project, proof?.machine)))
    return 'Read the change first: the word that its checks passed comes from a machine that you have not enrolled.';
  if (proven.some((unit) => uncovered(unit).length > 0)) return 'Some criteria are still open: settle those first.';
  if (proven.some(({ proof }) => proof?.exemptions.length))
    return 'Read the change first: it alters existing tests or how they run.';
  if (unfinished > 0) return `Wait for ${count(unfinished, 'more unit')}, or deliver this part now.`;
  return 'Say yes if it is what you wanted.';
}

export function askOfDelivery(id: string, about: string, units: Unit[], view: View): Wording {
  const open = units.filter((unit) => !isClosed(unit));
  const proven = open.filter(({ provenOrder }) => provenOrder);
  const held = proven.find((unit) => unit.held)?.held;
  const passed = `${count(proven.length, 'unit')} passed every check, and nothing reaches ${proven[0]?.base ?? 'your branch'} until you say yes.`;
  return {
    ...{ kind: 'delivery', id, asks: 'Approve delivery', about },
    why: held ? `It could not be delivered. ${held}` : passed,
    recommended: held ? 'Put that right, then say yes again.' : adviceOn(proven, open.length - proven.length, view),
    command: `muster approve ${id}`,
  };
}

/** What the unit itself, and then each of its criteria, waits on the owner to decide. */
export const openDecisions = (unit: Unit): { text: string; criterion?: string }[] => [
  ...(unit.block?.on === 'decision' ? [{ text: unit.block.why ?? unit.outcome }] : []),
  ...unit.criteria.flatMap(({ id, text, block, owner }) =>
    !owner && block?.on === 'decision' ? { text: block.why ?? text, criterion: id } : [],
  ),
];

export function askOfUnit(unit: Unit, ask: string, view: View): Wording {
  const { id, outcome, request, ending } = unit;
  const person = unit.criteria.find((criterion) => criterion.id === ask);
  if (person)
    return {
      ...{ kind: 'criterion', id: `${id}:${labelOf(unit, person)}` },
      ...{ asks: `Confirm ${labelOf(unit, person)}`, about: person.text },
      why: `Only a person can judge this part of "${outcome}".`,
      recommended:
        unit.provenOrder || !hasCommands(unit)
          ? (person.verify ?? 'Confirm it once you have seen for yourself that it holds.')
          : 'Wait: it is not built yet, so there is nothing to see.',
      command: coverCommand(unit, person),
    };
  const decision = ask === 'decision' && openDecisions(unit)[0];
  if (decision)
    return {
      ...{ kind: 'question', id, asks: 'Decide', about: decision.text },
      why: `Work on "${outcome}" waits for it.`,
      recommended: 'Answer in your own words; the next worker is given them.',
      command: `muster answer ${id} "<the answer>"`,
    };
  if (ask === 'delivery') return askOfDelivery(id, outcome, [unit], view);
  const common = { id, about: outcome, command: nextStepFor(unit) ?? `muster show ${id}` };
  if (ask === 'proposal')
    return {
      ...{ ...common, kind: 'proposal', asks: 'Accept or decline' },
      why: unit.proposal?.why ?? `${describeWriter(unit.added)} proposes it.`,
      recommended: 'Accept it if you want it built. Nothing is spent on it until then.',
    };
  if (ask === 'exemption')
    return {
      ...{ ...common, kind: 'exemption', asks: 'Allow a change to tests' },
      why: `It changes ${request?.paths.join(', ')}. ${request?.why}`,
      recommended: 'Read that part of the change. Allow it only if the old tests are rightly out of date.',
    };
  return {
    ...{ ...common, kind: 'stopped', asks: 'Look at a stopped unit' },
    why: ending?.message ?? '',
    recommended:
      ending?.reason === 'attempts-exhausted'
        ? 'Say yes to grant two more attempts, or no to drop it.'
        : 'Put the cause right and say yes to reopen it, or say no to drop it.',
  };
}
