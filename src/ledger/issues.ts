import type { Reader } from './reader.ts';

const CODES = { refused: 'rule-broken', unknown: 'unknown-event', clash: 'clash', prevailed: 'clash' } as const;

/** What is amiss, as sorted codes. They follow from the log alone, so synced clones have the same. */
export function issueCodes(state: Reader) {
  const judged = (Object.keys(CODES) as (keyof typeof CODES)[])
    .filter((standing) => state.withStanding(standing, { limit: 0 }).total > 0)
    .map((standing) => CODES[standing]);
  return [...new Set([...state.damage().map(({ code }) => code), ...judged])].sort();
}
