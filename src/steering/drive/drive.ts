import { describeOutcomeProgress, outcomeOf, progressOf } from '../../domain/owner/outcome/model.ts';
import { EXIT, Refusal } from '../../kernel/refusal.ts';
import { NO_SPEND, spendSince, totalSpend } from '../../kernel/spend.ts';
import { count } from '../../kernel/text.ts';
import { readyToGo } from '../../planning/go-brief.ts';
import { noticeReverts } from '../../runner/reverts.ts';
import type { Site } from '../../site/site.ts';
import { measure } from '../measure.ts';
import { proposeBrief } from './propose.ts';
import { pursue, type Stop } from './pursue.ts';
import { fruitless, roundsOf, spentOn } from './rounds.ts';

export interface DriveOptions {
  /** The most new briefs. */
  briefs: number;
  usd?: number | undefined;
  /** The briefs in a row that may leave the measure no closer. */
  patience: number;
  /** The same call with other options, for a stop to name. */
  again(changes?: object): string;
}

function stopOf(error: unknown, site: Site, again: string): Stop {
  if (site.signal.aborted) return { stop: 'interrupted', message: 'What was done so far is kept.', next: again };
  if (!(error instanceof Refusal)) throw error;
  const stop = error.exit === EXIT.owner ? 'owner' : error.code === 'budget-exhausted' ? 'budget' : 'failed';
  return { stop, message: error.message, next: error.hints[0] };
}

/** Measures, proposes a brief and takes it as far as the level allows, again and again, and says why it stopped. */
export async function drive(site: Site, { briefs, usd = Infinity, patience, again }: DriveOptions) {
  const { context, config } = site;
  const pursued = new Set<string>();
  let proposed = 0;
  let spend = NO_SPEND;

  /** Adds what `step` costs the supervisor and the brief to this call's spend, even if it fails. */
  async function counting<Result>(step: () => Promise<Result>, brief?: string) {
    const spent = async () => {
      const state = await context.read();
      return totalSpend([outcomeOf(state).spend, brief ? spentOn(brief, state) : NO_SPEND]);
    };
    const before = await spent();
    return step().finally(async () => {
      spend = totalSpend([spend, spendSince(before, await spent())]);
    });
  }

  async function take(id: string, here: Site) {
    pursued.add(id);
    const cap = Math.min(config.budget.usd, spentOn(id, await context.read()).usd + usd - spend.usd);
    const capped =
      cap < config.budget.usd ? { ...here, config: { ...config, budget: { ...config.budget, usd: cap } } } : here;
    return counting(() => pursue(capped, id), id);
  }

  async function round(): Promise<Stop | undefined> {
    // A site remembers its baseline, and the base moves with each round.
    const here = { ...site };
    await noticeReverts(context);
    const { outcome, output } = await measure(here);
    const progress = progressOf(outcome);
    const message = describeOutcomeProgress(outcome);
    context.session.say(`Outcome: ${message}`);
    if (progress.state !== 'measured')
      return { stop: 'unavailable', message: progress.message, next: 'muster outcome' };
    if (progress.reached) return { stop: 'target', message: 'The target is reached.' };
    if (spend.usd >= usd) return { stop: 'budget', message: `Its $${usd} is spent.`, next: again() };

    const rounds = roundsOf(await context.read());
    const last = rounds.at(-1);
    if (last?.open && !pursued.has(last.id)) return take(last.id, here);
    const idle = fruitless(rounds);
    if (idle >= patience)
      return {
        stop: 'stalled',
        message: `The last ${count(idle, 'brief')} left the measure no closer.`,
        next: again({ patience: idle + 1 }),
      };
    if (proposed >= briefs)
      return { stop: 'budget', message: `It has used its ${count(briefs, 'brief')}.`, next: again() };

    await readyToGo(here, { land: false });
    const unit_budget = { ...config.unit_budget, usd: Math.min(config.unit_budget.usd, usd - spend.usd) };
    const { id, stuck } = await counting(() =>
      proposeBrief({ ...site, config: { ...config, unit_budget } }, outcome, progress.value, output),
    );
    if (!id) return { stop: 'stalled', message: `The supervisor sees no way on: ${stuck}`, next: 'muster talk' };
    proposed++;
    return take(id, here);
  }

  let stop: Stop | undefined;
  while (!stop) stop = await round().catch((error) => stopOf(error, site, again()));
  // The brief's own words would name the cap in muster.yaml.
  if (stop.stop === 'budget' && spend.usd >= usd) stop = { ...stop, message: `Its $${usd} is spent.`, next: again() };
  const state = await context.read();
  return {
    ...stop,
    progress: progressOf(outcomeOf(state)),
    briefs: [...pursued].flatMap((id) => roundsOf(state).findLast((each) => each.id === id) ?? []),
    spend,
  };
}
