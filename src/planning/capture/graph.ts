import { isFinished } from '../../domain/briefs/model.ts';
import { inDependencyOrder } from '../../domain/work/dependencies.ts';
import type { Unit } from '../../domain/work/model.ts';
import { digestOf } from '../../kernel/digest.ts';
import type { View } from '../../ledger/rules.ts';
import { keyOf, unitForPrompt } from '../briefing.ts';
import type { PlannedUnit, PlannerAnswer } from './answer.ts';

/** A unit of the new plan: one that is `kept` from the plan before, one `written` by the planner, or both if they agree. */
export interface Member {
  key: string;
  after: string[];
  touches: string[];
  kept?: Unit;
  written?: PlannedUnit;
}

type Terms = Pick<PlannedUnit, 'outcome' | 'notes' | 'layer' | 'criteria' | 'after' | 'touches' | 'mayChange'>;

const essence = ({ outcome, notes, layer, criteria, after, touches, mayChange }: Terms) =>
  digestOf({
    ...{ outcome, notes, layer, after, touches, mayChange },
    criteria: criteria.map(({ text, check, guard, forPerson }) => ({ text, check, guard, forPerson: !!forPerson })),
  });

/** The new plan's units, each after those that it needs; or why the answer's units do not fit together. */
export function membersOf(answer: PlannerAnswer, earlier: Unit[], view: View) {
  const faults: string[] = [];
  const before = new Map(earlier.map((unit) => [keyOf(unit), unit]));
  const members = new Map<string, Member>();
  for (const written of answer.units) {
    const { key, after, touches } = written;
    const old = before.get(key);
    const kept = old && essence(unitForPrompt(old, view)) === essence(written) ? old : undefined;
    if (members.has(key)) faults.push(`Two units have the key "${key}".`);
    if (old && !kept && isFinished(old))
      faults.push(`"${key}" is finished and cannot change. Name it without writing it out, or use a new key.`);
    members.set(key, { key, after, touches, written, kept });
  }

  const needed = new Set([
    ...answer.requirements.flatMap(({ units }) => units),
    ...earlier.filter(isFinished).map(keyOf),
  ]);
  for (const key of needed) {
    const kept = before.get(key);
    if (kept && !members.has(key)) members.set(key, { ...unitForPrompt(kept, view), kept });
    if (!members.has(key)) faults.push(`"${key}" is named, but there is no unit with that key.`);
    for (const other of members.get(key)?.after ?? []) needed.add(other);
  }
  for (const key of members.keys())
    if (!needed.has(key)) faults.push(`"${key}" serves no requirement. Name it in one, or leave it out.`);

  const { ordered = [], cycle } = inDependencyOrder(
    [...members.values()],
    ({ key }) => key,
    ({ after }) => after,
  );
  if (cycle) faults.push(`The units wait for each other in a cycle: ${cycle.join(' → ')}.`);
  for (const member of ordered) {
    const changed = member.after.find((key) => !members.get(key)?.kept);
    if (!member.kept || !changed || isFinished(member.kept)) continue;
    if (member.written) member.kept = undefined;
    else faults.push(`"${member.key}" comes after "${changed}", which changes, so write it out too.`);
  }
  return { members: ordered, faults };
}
