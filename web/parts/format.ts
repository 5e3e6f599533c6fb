import type { Spend } from '../../src/kernel/spend.ts';

const formatter = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat('en-US', options).format;

export const number = formatter({ maximumFractionDigits: 2 });
export const compact = formatter({ notation: 'compact', maximumFractionDigits: 1 });
export const dollars = formatter({ style: 'currency', currency: 'USD' });
export const plural = (n: number, noun: string) => `${number(n)} ${noun}${n === 1 ? '' : 's'}`;
export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A call with no price is never shown as free. */
export function cost({ usd, unpriced }: Spend) {
  if (unpriced === 0) return dollars(usd);
  return usd === 0 ? 'cost unknown' : `≥ ${dollars(usd)}`;
}

/** An agent that reports no tokens has not used none. */
export const usage = ({ tokens, calls }: Spend) =>
  tokens > 0 ? `${compact(tokens)} tokens` : plural(calls, 'agent call');

const SCALES = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
] as const;

export function duration(ms: number) {
  const [unit, size] = SCALES.find(([, size]) => ms >= size) ?? ['ms', 1];
  return `${number(Number((ms / size).toPrecision(ms / size < 100 ? 2 : 3)))} ${unit}`;
}

export function ago(at: string | number) {
  const ms = Date.now() - new Date(at).getTime();
  const [unit, size] = SCALES.slice(0, -1).find(([, size]) => ms >= size) ?? [];
  return size ? `${Math.floor(ms / size)} ${unit} ago` : 'just now';
}

export const clock = (at: string | number) => new Date(at).toLocaleTimeString([], { hour12: false });
export const moment = (at: string | number) =>
  new Date(at).toLocaleString([], { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' });

/** Spells out characters that are invisible or reorder their line, so that what is approved is what is read. */
export const revealed = (text: string) =>
  text.replace(
    /(?![\t\n\u200c\u200d]|\r(?:\n|$))[\p{Cc}\p{Cf}]/gu,
    (char) => `‹U+${char.codePointAt(0)?.toString(16)}›`,
  );
