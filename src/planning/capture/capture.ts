import { UNITS, type Unit } from '../../domain/work/model.ts';
import { listFiles } from '../../host/git/objects.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { consult } from '../consult.ts';
import type { Desk } from '../desk.ts';
import { readingOf } from '../text/reading.ts';
import { type PlannerAnswer, plannerAnswer } from './answer.ts';
import { draftsOf } from './drafts.ts';
import { faultsOf } from './faults.ts';
import { membersOf } from './graph.ts';
import { plannerPrompt } from './prompt.ts';

/** Has the planner split the brief into requirements and units. Of a plan before, it replaces only what must change. */
export async function capture(desk: Desk) {
  const { id, site } = desk;
  const { context, config } = site;
  const commit = await desk.commit();
  const files = await listFiles(context.repository, commit);
  const { brief, state } = await desk.read();
  const earlier = state
    .list<Unit>(UNITS.ofBrief(id))
    .filter((unit) => !unit.retired && !unit.proposal && (!unit.key || brief.plan?.units.includes(unit.id)));
  const facts = { reading: readingOf(brief.text), files, config, flags: (brief.flags ?? []).map((flag) => flag.id) };

  function problems(answer: PlannerAnswer) {
    if (answer.cannotPlan && answer.requirements.length === 0) return [];
    const { members, faults } = membersOf(answer, earlier, state);
    return [...faults, ...faultsOf(answer, members, facts)];
  }
  const prompt = plannerPrompt(brief, earlier, state, facts);
  const given = await consult(desk, { role: 'planner', commit, prompt, schema: plannerAnswer, problems });
  if (given.requirements.length === 0)
    throw new Refusal('cannot-plan', `The planner cannot plan ${id}: ${given.cannotPlan}`, [
      `muster brief revise ${id} "<the brief, with more to go on>"`,
    ]);

  const answer = { ...given, harness: config.suite ? undefined : given.harness };
  const { members } = membersOf(answer, earlier, state);
  await context.record((now) => draftsOf({ brief, earlier, commit, answer, members }, now));
}
