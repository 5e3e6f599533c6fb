import { currentPlan, hasPassed, plannedUnits, stageOf } from '../domain/briefs/model.ts';
import { scoreForced } from '../domain/briefs/plan-events.ts';
import { count, oneLine } from '../kernel/text.ts';
import { requireOwner } from '../project/owner-key.ts';
import type { Site } from '../site/site.ts';
import { audit } from './audit.ts';
import { capture } from './capture/capture.ts';
import { atDesk, type Desk } from './desk.ts';
import { ideate } from './ideate.ts';
import { offerQuestions } from './question.ts';
import { isSmall } from './size.ts';
import { verify } from './verify.ts';

export interface PlanOptions {
  /** By default, only for a brief that is not small. */
  ideate?: boolean | undefined;
  /** Replan once if the score halts the plan. */
  autoFix?: boolean;
  /** The owner's: go on even so. */
  force?: boolean;
}

/** Ideate, question and capture, as far as they are still to do. Resolves to false if the person stops. */
export async function defineWork(desk: Desk, options: PlanOptions) {
  const { brief } = await desk.read();
  if (currentPlan(brief)) return true;
  if (!brief.flags && (options.ideate ?? !isSmall(brief))) {
    await ideate(desk);
    const goesOn = await offerQuestions(desk.site, (await desk.read()).brief);
    desk.site.signal.throwIfAborted();
    if (!goesOn) return false;
  }
  await capture(desk);
  return true;
}

/** Verify, with what may follow a halt. Resolves to whether the plan may go on. */
export async function passScore(desk: Desk, { autoFix, force }: PlanOptions) {
  const { context } = desk.site;
  if (force) await requireOwner(context);
  await verify(desk);
  const first = (await desk.read()).brief;
  if (autoFix && !hasPassed(first)) {
    context.session.say(`The plan scored ${first.score?.value} and is halted. Planning once more.`);
    await capture(desk);
    await verify(desk);
  }
  const { brief } = await desk.read();
  if (hasPassed(brief)) return true;
  if (!force || !brief.score) return false;
  await context.write([scoreForced(brief.id, { score: brief.score.event })]);
  return true;
}

/** Takes a brief from wherever it stands to units that may run, and repeats no finished step. Resolves to whether they may. */
export const planBrief = (site: Site, id: string, options: PlanOptions = {}) =>
  atDesk(site, id, async (desk) => {
    if (!(await defineWork(desk, options))) return false;
    const defined = await desk.read();
    if (stageOf(defined.brief, defined.state) === 'dropped') return false;
    if (defined.brief.audit) return true;
    if (!(await passScore(desk, options))) return false;
    await audit(desk, { sparing: isSmall(defined.brief) });

    const { brief, state } = await desk.read();
    const units = plannedUnits(brief, state);
    const lines = units.map((unit) => `\n  ${unit.id}  ${oneLine(unit.outcome)}`);
    site.context.session.say(`${id}: ${count(units.length, 'unit')}, score ${brief.score?.value}${lines.join('')}`);
    return true;
  });
