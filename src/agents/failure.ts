import type { Verdict } from './call.ts';

const anyOf = (...phrases: RegExp[]) => new RegExp(phrases.map(({ source }) => source).join('|'), 'i');

const REFUSED = anyOf(
  /unauthori[sz]ed|authentication (failed|required|error)|not logged in|(log|sign) ?in again/,
  /(invalid|incorrect|missing|expired) (x-)?(api.?key|(access|auth|bearer|refresh) token|credentials)/,
  /(api.?key|(access|auth|oauth|refresh) token)\b.{0,20}\b(invalid|not valid|missing|expired|revoked)/,
  // Like a bad key, an empty account does not pass with time, and only the owner can mend it.
  /credit balance|insufficient.quota|out of credits|^quota exceeded\. check your plan/,
);
const LIMITED = /rate.?limit|usage limit|too many requests|resource.exhausted|exhausted your|\bquota\b/i;

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const SPAN = /(\d+(?:\.\d+)?) ?(ms|[smhd])[a-z]*/g;

/** Reads "try again in 2 hours 5 minutes", "reset after 1h2m3s" and "try again at Jan 3rd, 2027 3:45 PM", in local time. */
function resetIn(message: string, now: number) {
  const wait = /(?:again|retry|resets?) (?:in|after) ((?:\d[\d.]* ?[a-z]+,? ?){1,4})/.exec(message.toLowerCase())?.[1];
  const ms = [...(wait ?? '').matchAll(SPAN)].reduce(
    (sum, [, n, unit = '']) => sum + Number(n) * (UNIT_MS[unit] ?? 0),
    0,
  );
  if (ms > 0) return now + Math.ceil(ms);
  const at = /again at (?:(\w+ \d+)(?:st|nd|rd|th)?(, \d{4}) )?(\d+:\d\d [AP]M)/i.exec(message);
  if (!at) return undefined;
  const [, day = new Date(now).toDateString(), year = '', time] = at;
  // The time is cut to the minute.
  return Date.parse(`${day}${year} ${time}`) + 60_000 || undefined;
}

/**
 * What a program's own error event means. Never give it a tool's output or the model's words.
 * The HTTP status decides where the event has one; several programs give prose only.
 */
export function failureOf(text: string, status?: number | null, now = Date.now()): Verdict {
  const limited = status === 429 || (!status && LIMITED.test(text));
  if (status === 401 || status === 402 || (REFUSED.test(text) && (status ?? 0) < 500))
    return { ending: 'auth-failed', text };
  if (!limited) return { ending: 'failed', text };
  const resumeAt = resetIn(text, now);
  return { ending: 'rate-limited', text, ...(resumeAt && { resumeAt }) };
}
