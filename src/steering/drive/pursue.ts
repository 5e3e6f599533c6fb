import { BRIEF } from '../../domain/briefs/model.ts';
import { briefDropped } from '../../domain/briefs/text-events.ts';
import { find } from '../../domain/kind.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { NO_SPEND } from '../../kernel/spend.ts';
import { goBrief } from '../../planning/go-brief.ts';
import { type RunReport, showRun } from '../../runner/report.ts';
import type { Site } from '../../site/site.ts';
import { learningFrom } from '../learning/supervise.ts';

export interface Stop {
  stop: 'target' | 'budget' | 'owner' | 'stalled' | 'unavailable' | 'failed' | 'interrupted';
  message: string;
  next?: string | undefined;
}

/** By a unit's reason for ending: what another brief would not get past. After any other failure the loop goes on. */
const STOPS: Record<string, Stop['stop']> = {
  policy: 'failed',
  'budget-exhausted': 'budget',
  'rate-limited': 'budget',
  'missing-creds': 'failed',
  'setup-failed': 'failed',
  'pull-request-failed': 'failed',
  internal: 'failed',
  claimed: 'failed',
  'pull-request-open': 'owner',
  'worker-blocked': 'owner',
  'criterion-disputed': 'owner',
  blocked: 'owner',
};

function stopAfter(id: string, { units, next }: RunReport): Stop | undefined {
  for (const [reason, stop] of Object.entries(STOPS)) {
    const unit = units.find((each) => each.reason === reason);
    if (unit) return { stop, message: `${unit.id}: ${unit.message}`, next: unit.next ?? `muster show ${unit.id}` };
  }
  return next ? { stop: 'owner', message: `${id} waits for the owner.`, next } : undefined;
}

/** Takes a brief as far as the level allows, and learns from it. */
export async function pursue(site: Site, id: string) {
  const { context, signal } = site;
  const { title, score } = find(await context.read(), BRIEF, id);
  context.session.say(`${id}: ${title}`);
  try {
    const { report } = await learningFrom(site, () => goBrief(site, id, { land: false, autoFix: !score }));
    signal.throwIfAborted();
    context.session.say(
      report ? showRun({ ...report, next: undefined, spend: NO_SPEND }) : `Its plan is halted: muster brief show ${id}`,
    );
    return report && stopAfter(id, report);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'cannot-plan') throw error;
    await context.record([briefDropped(id, { why: error.message })]);
    context.session.say(error.message);
    return undefined;
  }
}
