import { expect, test } from 'vitest';
import { failureOf } from './failure.ts';

const now = new Date(2027, 0, 2, 12, 0).getTime();

test.each([
  ['whatever', 401, 'auth-failed'],
  ['API key not valid. Please pass a valid API key.', 400, 'auth-failed'],
  ['invalid x-api-key', undefined, 'auth-failed'],
  ['Your access token could not be refreshed. Please log out and sign in again.', undefined, 'auth-failed'],
  ['Quota exceeded. Check your plan and billing details.', undefined, 'auth-failed'],
  ['whatever', 429, 'rate-limited'],
  ['Rate limit reached: limit 500, used 401', 429, 'rate-limited'],
  ["You've hit your usage limit.", undefined, 'rate-limited'],
  ['the rate limiter is down', 500, 'failed'],
  ['Invalid schema: the key "a" is not valid', 400, 'failed'],
  ['Invalid token in JSON at position 401', undefined, 'failed'],
  ['error sending request for url (http://127.0.0.1:429/v1), request id: a-401-b', undefined, 'failed'],
])('%s (%s) is %s', (text, status, ending) => {
  expect(failureOf(text, status, now)).toEqual({ ending, text });
});

test.each([
  ['Please try again in 1.5s.', now + 1500],
  ['Try again in 2 days 3 hours 5 minutes.', now + (51 * 60 + 5) * 60_000],
  ['Your quota will reset after 1h2m3s.', now + 3_723_000],
  ['Upgrade or try again at 3:45 PM.', new Date(2027, 0, 2, 15, 46).getTime()],
  ['Try again at Jan 3rd, 2027 12:05 AM.', new Date(2027, 0, 3, 0, 6).getTime()],
  ['Try again later.', undefined],
])('reads the reset time in %j', (text, resumeAt) => {
  expect(failureOf(text, 429, now).resumeAt).toBe(resumeAt);
});
