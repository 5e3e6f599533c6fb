import pLimit from 'p-limit';
import { find } from '../domain/kind.ts';
import { unitSpent } from '../domain/running/events.ts';
import { isClosed, UNIT, UNITS, type Unit } from '../domain/work/model.ts';
import { Refusal } from '../kernel/refusal.ts';
import { NO_SPEND, type Spend, totalSpend } from '../kernel/spend.ts';
import type { Reader } from '../ledger/reader.ts';
import { startMeter } from '../site/meter.ts';
import type { Site } from '../site/site.ts';
import { type Allowance, leftOf, usedUp } from './budget.ts';
import type { Call as CrewCall } from './crew.ts';

interface Call {
  brief: string | undefined;
  reserved: Allowance;
  meter: ReturnType<typeof startMeter>;
  ended: Promise<unknown>;
}

export type Funds = Pick<CrewCall, 'limits' | 'onSpend' | 'onWait'>;

/** Every agent call for a unit goes through here: it is counted against `parallel`, capped, metered and recorded. */
export function openPurse(site: Site, ids: string[], parallel: () => number) {
  const { context, config } = site;
  const turn = pLimit(parallel());
  const running = new Set<Call>();
  let spent = NO_SPEND;

  /** The units of a run that have no brief share one budget. */
  const peersOf = ({ brief }: Unit, state: Reader) =>
    brief
      ? state.list<Unit>(UNITS.ofBrief(brief))
      : ids.flatMap((id) => state.get<Unit>(id) ?? []).filter((unit) => !unit.brief);

  function standing(unit: Unit, state: Reader) {
    const peers = peersOf(unit, state);
    const others = [...running].filter(({ brief }) => brief === unit.brief);
    const planning = (unit.brief && state.get<{ id: string; spend?: Spend }>(unit.brief)?.spend) || NO_SPEND;
    const shared = leftOf(
      config.budget,
      peers,
      others.map(({ meter }) => [meter.read().from, Date.now()]),
      planning,
    );
    const own = leftOf(config.unit_budget, [unit], [], NO_SPEND);
    return {
      peers,
      others,
      shared,
      own,
      exhausted: usedUp(shared, config.budget, 'budget') ?? usedUp(own, config.unit_budget, 'unit_budget'),
    };
  }

  /** Calls that run together divide what is left, since most programs tell their cost only at the end. */
  function shareFor(unit: Unit, state: Reader) {
    const { peers, others, shared, own, exhausted } = standing(unit, state);
    if (exhausted) throw new Refusal('budget-exhausted', exhausted, [`muster resume ${unit.id}`]);
    const unfinished = peers.filter((peer) => !isClosed(peer) && !peer.proof && !peer.ending && ids.includes(peer.id));
    const ways = Math.max(1, Math.min(parallel(), unfinished.length) - others.length);
    const share = (of: 'usd' | 'tokens') =>
      Math.min(own[of], (shared[of] - others.reduce((sum, call) => sum + call.reserved[of], 0)) / ways);
    return { others, usd: share('usd'), tokens: Math.ceil(share('tokens')), ms: Math.min(own.ms, shared.ms) };
  }

  async function pay<Result extends { spend: Spend }>(
    who: { unit: string; role: string; agent: string },
    call: (funds: Funds) => Promise<Result>,
  ): Promise<Result> {
    const state = await context.read();
    const unit = find(state, UNIT, who.unit);
    const { others, ...reserved } = shareFor(unit, state);
    if (others.length > 0 && (reserved.usd < 1e-6 || reserved.tokens <= 0)) {
      await Promise.race(others.map(({ ended }) => ended));
      return pay(who, call);
    }
    const meter = startMeter(context.ledger.dir, site.id, who);
    const limits = {
      ...site.timeLimits,
      totalMs: Math.min(site.timeLimits.totalMs, reserved.ms),
      usd: reserved.usd,
      tokens: reserved.tokens,
    };
    async function record(reported: Spend) {
      const { from, spend: metered } = meter.read();
      const spend = { ...reported, ms: metered.ms };
      await context.record([unitSpent(who.unit, { role: who.role, agent: who.agent, spend, from })]);
      meter.remove();
      spent = totalSpend([spent, spend]);
    }
    async function callAndRecord() {
      const result = await call({ limits, onSpend: meter.update, onWait: meter.leaveOut }).catch(async (error) => {
        if (meter.hasHeard()) await record(meter.read().spend);
        else meter.remove();
        throw error;
      });
      await record(result.spend);
      return result;
    }
    const paying = callAndRecord().finally(() => running.delete(entry));
    const entry: Call = { brief: unit.brief, reserved, meter, ended: paying.catch(() => {}) };
    running.add(entry);
    return paying;
  }

  return {
    pay: ((who, call) => {
      turn.concurrency = parallel();
      return turn(() => pay(who, call));
    }) as typeof pay,
    /** Why no more can be spent on the unit. */
    exhausted: (unit: Unit, state: Reader) => standing(unit, state).exhausted,
    /** By this run, calls under way included. */
    spent: () => totalSpend([spent, ...[...running].map(({ meter }) => meter.read().spend)]),
  };
}
