import { expect, test } from 'vitest';
import { AgentFailure } from './agent-failure.ts';
import { createPauses } from './pauses.ts';

const failure = (ending, resumeAt?: number) => new AgentFailure('worker', 'claude', { ending, text: '', resumeAt });

test('a limit is waited out until it lifts, unless that is days away', () => {
  const pauses = createPauses();
  expect([pauses.after(failure('rate-limited', 3_600_000), 0), pauses.until('codex')]).toEqual([3_600_000, 0]);
  expect(pauses.after(failure('rate-limited', 3 * 86_400_000), 0)).toBeUndefined();
  expect(pauses.after(failure('auth-failed'), 0)).toBeUndefined();
});

test('an outage is waited for four times, twice as long each time, and calls that fail together count once', () => {
  const pauses = createPauses();
  const times = [0, 1, 15_000, 45_000, 105_000, 225_000].map((now) => pauses.after(failure('failed'), now));
  expect(times).toEqual([15_000, 15_000, 45_000, 105_000, 225_000, undefined]);
  pauses.worked('claude');
  expect(pauses.after(failure('failed'), 300_000)).toBe(315_000);
});
