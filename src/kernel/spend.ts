/** What agent calls used. The sums hold what was reported; a call that reported nothing is counted, never taken as free. */
export interface Spend {
  usd: number;
  tokens: number;
  ms: number;
  calls: number;
  /** Calls whose price is unknown. */
  unpriced: number;
}

export const NO_SPEND: Spend = { usd: 0, tokens: 0, ms: 0, calls: 0, unpriced: 0 };

export const totalSpend = (parts: Spend[]): Spend =>
  parts.reduce(
    (sum, part) => ({
      usd: sum.usd + part.usd,
      tokens: sum.tokens + part.tokens,
      ms: sum.ms + part.ms,
      calls: sum.calls + part.calls,
      unpriced: sum.unpriced + part.unpriced,
    }),
    NO_SPEND,
  );

export const spendSince = (before: Spend, now: Spend): Spend => ({
  usd: now.usd - before.usd,
  tokens: now.tokens - before.tokens,
  ms: now.ms - before.ms,
  calls: now.calls - before.calls,
  unpriced: now.unpriced - before.unpriced,
});

export function describeDuration(ms: number) {
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return ms < 10_000 ? `${(ms / 1000).toFixed(1)} s` : `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function describePrice({ usd, unpriced }: Spend) {
  if (unpriced === 0) return `$${usd.toFixed(2)}`;
  return usd === 0 ? 'cost unknown' : `at least $${usd.toFixed(2)}`;
}

const describeTokens = (tokens: number) => (tokens < 10_000 ? `${tokens}` : `${Math.round(tokens / 1000)}k`);

export const describeSpend = (spend: Spend) =>
  [
    describePrice(spend),
    ...(spend.tokens > 0 ? [`${describeTokens(spend.tokens)} tokens`] : []),
    `${spend.calls} agent ${spend.calls === 1 ? 'call' : 'calls'}`,
  ].join(', ');
