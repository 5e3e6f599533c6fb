import * as v from 'valibot';
import { type Brief, currentPlan, isFinished, plannedUnits } from '../domain/briefs/model.ts';
import { briefClosed } from '../domain/briefs/plan-events.ts';
import { line } from '../domain/fields.ts';
import { unitAdded } from '../domain/work/events.ts';
import { isClosed, UNIT, UNITS, type Unit } from '../domain/work/model.ts';
import { git, records } from '../host/git/run.ts';
import { digestOf } from '../kernel/digest.ts';
import { randomId } from '../kernel/ids.ts';
import { Refusal } from '../kernel/refusal.ts';
import { clip, count, fenced, fillTemplate } from '../kernel/text.ts';
import type { Reader } from '../ledger/reader.ts';
import type { BeforeDelivery } from '../runner/delivery/close-lane.ts';
import type { Site } from '../site/site.ts';
import { briefSection } from './briefing.ts';
import { consult } from './consult.ts';
import { criterionFaults, declarationOf, proposedCriterion, upTo } from './criteria.ts';
import { atDesk, type Desk } from './desk.ts';
import template from './prompts/closer.md?raw';
import { isSmall } from './size.ts';
import { readingOf } from './text/reading.ts';

const schema = v.object({
  gaps: upTo(30, v.strictObject({ quote: line, what: line, outcome: line, criteria: upTo(20, proposedCriterion) })),
});

const unitsOf = (brief: Brief, state: Reader) => state.list<Unit>(UNITS.ofBrief(brief.id));
const finishedOf = (brief: Brief, state: Reader) =>
  unitsOf(brief, state).filter((unit) => isFinished(unit) && !unit.retired);

export const unfinishedOf = (brief: Brief, state: Reader) =>
  plannedUnits(brief, state).filter((unit) => !isFinished(unit));

/** Has an agent that has seen no plan or report walk the brief against `commit`, once for the same work. */
export async function close(desk: Desk, commit: string) {
  const { id, site } = desk;
  const { brief, state } = await desk.read();
  const finished = finishedOf(brief, state);
  const work = digestOf([brief.digest, finished.map((unit) => `${unit.id} ${unit.proof?.commit}`).sort()]);
  if (brief.closing?.work === work) return;

  const changed = new Set<string>();
  for (const { done, proof } of finished) {
    const change = done?.commit ? done : proof;
    if (!change?.parent || !change.commit) continue;
    const args = ['diff-tree', '-r', '-z', '--name-only', change.parent, change.commit];
    for (const path of records(await git(site.context.repository, args))) changed.add(path);
  }
  const reading = readingOf(brief.text);
  const { gaps } = await consult(desk, {
    role: 'closer',
    commit,
    prompt: fillTemplate(template, { brief: briefSection(brief), files: fenced(clip([...changed].join('\n'), 8000)) }),
    schema,
    problems: (answer) =>
      answer.gaps.flatMap(({ quote, criteria }) => [
        ...[reading.quoteFault(quote) ?? []].flat(),
        ...criteria.flatMap((criterion) => criterionFaults(criterion, site.config)),
        ...(criteria.some(({ check }) => check) ? [] : [`The gap at "${clip(quote, 100)}" needs a check.`]),
      ]),
    again: `muster close ${id}`,
  });

  await site.context.record((now) => {
    // A gap that an earlier walk found keeps its unit, also if the owner has declined it.
    const known = (quote: string) =>
      brief.closing?.gaps.find((gap) => gap.quote === quote && !now.get<Unit>(gap.unit)?.done)?.unit;
    const found = gaps.map((gap) => ({ ...gap, unit: known(gap.quote) ?? randomId(UNIT.prefix) }));
    const after = finishedOf(brief, now).flatMap((unit) => (isClosed(unit) ? [] : unit.id));
    const proposals = found
      .filter(({ quote }) => !known(quote))
      .map(({ unit, what, outcome, criteria }) =>
        unitAdded(unit, {
          outcome,
          notes: what,
          criteria: criteria.map(declarationOf),
          brief: id,
          after,
          proposal: { why: what },
        }),
      );
    return [
      ...proposals,
      briefClosed(id, { work, commit, gaps: found.map(({ quote, what, unit }) => ({ quote, what, unit })) }),
    ];
  });
}

/** The runner's `beforeDelivery`. The gaps reach the approval from the record; what it returns is why there was no walk. */
export const closeBeforeDelivery =
  (site: Site): BeforeDelivery =>
  async ({ brief: id, tip }) => {
    if (!id) return [];
    const notWalked = (why: string) => [`Nobody has walked the brief against the result. ${why}`];
    return atDesk(site, id, async (desk) => {
      const { brief, state } = await desk.read();
      const left = unfinishedOf(brief, state).length;
      if (!currentPlan(brief)) return [];
      if (left > 0) return notWalked(`That waits for ${count(left, 'more unit')}.`);
      // Its reviewer has had the whole brief and the whole change.
      if (site.config.review && isSmall(brief) && brief.plan?.units.length === 1) return [];
      try {
        await close(desk, tip);
        return [];
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return notWalked(`${error.message} To try again: muster close ${id}`);
      }
    });
  };
