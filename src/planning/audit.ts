import * as v from 'valibot';
import { hasPassed, plannedUnits } from '../domain/briefs/model.ts';
import { briefAudited } from '../domain/briefs/plan-events.ts';
import { changedMeanwhile } from '../domain/briefs/text-events.ts';
import { line, name } from '../domain/fields.ts';
import { commandsOf, labelOf } from '../domain/work/coverage.ts';
import { criterionAdded, criterionChanged } from '../domain/work/criteria-events.ts';
import { type Criterion, isClosed, type Unit } from '../domain/work/model.ts';
import { Refusal } from '../kernel/refusal.ts';
import { fillTemplate, oneLine } from '../kernel/text.ts';
import { gateAt } from '../runner/works.ts';
import { asJson, briefSection, keyOf, unitForPrompt } from './briefing.ts';
import { consult } from './consult.ts';
import { anyOf, commandFields, commandsIn, criterionFaults, declarationOf, proposedCriterion } from './criteria.ts';
import type { Desk } from './desk.ts';
import template from './prompts/auditor.md?raw';
import { requirePlan, termsOfAll } from './verify.ts';

const schema = v.object({
  changes: anyOf(300, v.strictObject({ unit: name, criterion: name, text: v.optional(line), ...commandFields })),
  additions: anyOf(300, v.strictObject({ unit: name, ...proposedCriterion.entries })),
  notes: anyOf(20, line),
});
type Advice = v.InferOutput<typeof schema>;
type Change = Advice['changes'][number];

const NO_ADVICE: Advice = { changes: [], additions: [], notes: [] };

const checksOf = (criterion: Criterion) =>
  commandsOf(criterion).flatMap(({ kind, command }) => (kind === 'check' ? command : []));

/** The units under audit, and those of their checks that pass before any work. */
class Subject {
  readonly units: Unit[];
  readonly passing = new Set<string>();

  constructor(units: Unit[]) {
    this.units = units;
  }

  unit = (key: string) => this.units.find((unit) => keyOf(unit) === key);

  passesAlready = (criterion?: Criterion) =>
    !!criterion && checksOf(criterion).some((check) => this.passing.has(check));

  target({ unit: key, criterion: label }: Change) {
    const unit = this.unit(key);
    const criterion = unit?.criteria.find((each) => labelOf(unit, each) === label);
    return unit && criterion && { unit, criterion };
  }
}

function changeFaults(change: Change, subject: Subject) {
  const { criterion } = subject.target(change) ?? {};
  const said = `${change.criterion} of "${change.unit}"`;
  if (!criterion) return [`There is no ${said}.`];
  if (criterion.owner || criterion.cover) return [`${said} is the owner's to change.`];
  const replaces = commandsIn(change).length > 0 && criterion.commands.length > 0;
  return replaces && !subject.passesAlready(criterion) ? [`The command of ${said} stays. Give only its text.`] : [];
}

function draftsOf({ changes, additions }: Advice, subject: Subject) {
  const changed = changes.flatMap((change) => {
    const target = subject.target(change);
    if (!target) return [];
    const { id, text, commands, verify } = target.criterion;
    const given = commandsIn(change);
    const staying = commands.filter(
      ({ kind, command }) => !given[0] || kind !== 'check' || !subject.passing.has(command),
    );
    return criterionChanged(target.unit.id, {
      criterion: id,
      text: change.text ?? text,
      commands: [...staying, ...given],
      verify,
    });
  });
  const added = additions.flatMap((addition) => {
    const unit = subject.unit(addition.unit);
    const isNew = unit?.criteria.every(({ text }) => text !== addition.text);
    return unit && isNew ? criterionAdded(unit.id, declarationOf(addition)) : [];
  });
  return [...changed, ...added];
}

/** One note for each check that passed before any work, with what became of it. */
function notesOnChecks({ changes }: Advice, subject: Subject) {
  return subject.units.flatMap((unit) =>
    unit.criteria.filter(subject.passesAlready).flatMap((criterion) => {
      const change = changes.findLast((each) => subject.target(each)?.criterion === criterion);
      const said = `The check of ${labelOf(unit, criterion)} of ${unit.id} passed before any work`;
      if (change?.check) return [];
      return change?.guard
        ? `${said}, so it became a guard.`
        : `${said}: ${oneLine(checksOf(criterion).join(', '), 300)}`;
    }),
  );
}

/**
 * Tries each check on the code as it is, and has an agent sharpen the criteria of units that nobody has begun.
 * With `sparing`, a plan of one unit whose checks fail as they should is not worth the call.
 */
export async function audit(desk: Desk, { sparing }: { sparing: boolean }) {
  const { id, site } = desk;
  const { brief, state } = await desk.read();
  const plan = requirePlan(brief);
  if (brief.audit) return;
  if (!hasPassed(brief))
    throw new Refusal('plan-not-passed', `The plan of ${id} has not passed its score.`, [`muster verify ${id}`]);
  const planned = plannedUnits(brief, state);
  const subject = new Subject(planned.filter((unit) => !unit.begun && !isClosed(unit)));
  const { units, passing } = subject;
  const commit = await desk.commit();
  const probe = (checks: string[]) =>
    Promise.all(
      [...new Set(checks)].map(async (check) => {
        if ((await gateAt(site).gate.probeCheck(commit, check)).passed) passing.add(check);
      }),
    );
  await probe(units.flatMap(({ criteria }) => criteria.flatMap(checksOf)));

  async function problems({ changes, additions }: Advice) {
    const proposed = [...changes.map((change) => ({ text: change.criterion, ...change })), ...additions];
    const faults = [
      ...changes.flatMap((change) => changeFaults(change, subject)),
      ...additions.flatMap(({ unit }) => (subject.unit(unit) ? [] : `There is no unit "${unit}".`)),
      ...proposed.flatMap((each) => criterionFaults({ ...each, text: each.text ?? '' }, site.config)),
    ];
    if (faults.length > 0) return faults;
    const checks = proposed.flatMap(({ check }) => check ?? []);
    await probe(checks);
    return checks.flatMap((check) => (passing.has(check) ? `The check "${check}" passes before any work.` : []));
  }

  const byAgent = units.length > 0 && (!sparing || planned.length > 1 || passing.size > 0);
  const shown = units.map((unit) => {
    const { criteria, ...rest } = unitForPrompt(unit, state);
    const passesAlready = (index: number) => subject.passesAlready(unit.criteria[index]) || undefined;
    return { ...rest, criteria: criteria.map((each, index) => ({ ...each, passesAlready: passesAlready(index) })) };
  });
  const prompt = fillTemplate(template, { brief: briefSection(brief), units: asJson(shown) });
  const advice = byAgent ? await consult(desk, { role: 'auditor', commit, prompt, schema, problems }) : NO_ADVICE;
  const notes = [...notesOnChecks(advice, subject), ...advice.notes].slice(0, 100);
  await site.context.record((now) => {
    if (termsOfAll(plannedUnits(brief, now)) !== termsOfAll(planned)) throw changedMeanwhile(brief);
    return [...draftsOf(advice, subject), briefAudited(id, { plan: plan.number, byAgent, notes })];
  });
}
