import { BRIEF, stageOf } from '../domain/briefs/model.ts';
import { find } from '../domain/kind.ts';
import { UNITS, type Unit } from '../domain/work/model.ts';
import { Refusal } from '../kernel/refusal.ts';
import { requireOwner } from '../project/owner-key.ts';
import { preflight } from '../runner/preflight.ts';
import { runUnits } from '../runner/run.ts';
import type { Site } from '../site/site.ts';
import { closeBeforeDelivery } from './close.ts';
import { atDesk } from './desk.ts';
import { type PlanOptions, planBrief } from './plan-brief.ts';
import { draftPosts } from './post.ts';

export interface GoOptions extends PlanOptions {
  /** The owner's yes, given ahead. */
  land: boolean;
  parallel?: number | undefined;
}

/** Finds, before any spend, whatever would stop a brief between its plan and its delivery. */
export async function readyToGo(site: Site, { land, force }: GoOptions) {
  if (force) await requireOwner(site.context);
  await site.agentFor('planner');
  await site.agentFor('reviewer');
  await preflight(site, { land });
}

/** The work is delivered whether or not a post can be drafted. */
async function postsAfterCleanGo(site: Site, id: string) {
  const { context, config, signal } = site;
  const units = (await context.read()).list<Unit>(UNITS.ofBrief(id));
  if (config.post.length === 0 || signal.aborted || !units.every(({ done, retired }) => done ?? retired)) return [];
  return atDesk(site, id, (desk) => draftPosts(desk, config.post)).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    context.session.say(`No post was drafted. ${error.message}`);
    return [];
  });
}

/** Plans, runs, closes and, as far as the owner allows, delivers a brief. With no `report`, its plan did not get to run. */
export async function goBrief(site: Site, id: string, options: GoOptions) {
  const before = await site.context.read();
  if (!['proven', 'done', 'dropped'].includes(stageOf(find(before, BRIEF, id), before))) await readyToGo(site, options);
  if (!(await planBrief(site, id, options))) return { posts: [] };

  const state = await site.context.read();
  const planned = find(state, BRIEF, id).plan?.units ?? [];
  const closingGaps = state.list<Unit>(UNITS.ofBrief(id)).flatMap((unit) => (unit.key || unit.proposal ? [] : unit.id));
  const ids = [...new Set([...planned, ...closingGaps])].filter((unit) => !state.get<Unit>(unit)?.retired);
  const { land, parallel } = options;
  const report = await runUnits(site, { ids, land, parallel, beforeDelivery: closeBeforeDelivery(site) });
  return { report, posts: await postsAfterCleanGo(site, id) };
}
