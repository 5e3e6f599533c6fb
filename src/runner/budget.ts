import type { Unit } from '../domain/work/model.ts';
import { type Config, inMs } from '../host/config/schema.ts';
import { type Spend, totalSpend } from '../kernel/spend.ts';

export interface Allowance {
  usd: number;
  tokens: number;
  ms: number;
}

type Interval = [from: number, to: number];

/** The time during which at least one of them lasted. */
function timeCovered(intervals: Interval[]) {
  let covered = 0;
  let end = 0;
  for (const [from, to] of intervals.toSorted((a, b) => a[0] - b[0])) {
    covered += Math.max(0, to - Math.max(from, end));
    end = Math.max(end, to);
  }
  return covered;
}

/** What `caps` leave after these units, calls that are still `running`, and spend that belongs to no unit. */
export function leftOf(caps: Config['budget'], units: Unit[], running: Interval[], other: Spend): Allowance {
  const spent = totalSpend([other, ...units.map(({ spend }) => spend)]);
  const time = other.ms + timeCovered([...running, ...units.flatMap(({ busy }) => busy)]);
  return { usd: caps.usd - spent.usd, tokens: caps.tokens - spent.tokens, ms: inMs(caps.minutes) - time };
}

/** The cap that is used up, in words. */
export function usedUp(left: Allowance, caps: Config['budget'], key: 'budget' | 'unit_budget') {
  const cap =
    (left.usd <= 0 && `${key}.usd ($${caps.usd})`) ||
    (left.tokens <= 0 && `${key}.tokens (${caps.tokens})`) ||
    (left.ms <= 0 && `${key}.minutes (${caps.minutes})`);
  return cap ? `The cap ${cap} is used up. The owner can raise it in muster.yaml.` : undefined;
}

export const attemptsLeft = (unit: Unit, config: Config) => config.attempts + unit.granted - unit.attempts;
