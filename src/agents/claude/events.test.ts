import { expect, test } from 'vitest';
import { LIMITS, recordedCall } from '../../../test/support/agent-bench.ts';
import { followClaude } from './events.ts';

function replay(events: any[], limits = {}) {
  const recorded = recordedCall({ limits: { ...LIMITS, ...limits } });
  const follow = followClaude(recorded.call);
  for (const event of events) follow(typeof event === 'string' ? event : JSON.stringify(event));
  return { ...recorded.outcome(), activities: recorded.activities };
}

const result = (more = {}) => ({
  type: 'result',
  subtype: 'success',
  is_error: false,
  result: 'Done.',
  total_cost_usd: 0.5,
  api_error_status: null,
  ...more,
});
const retry = (error_status: number | null, error: string, attempt = 1, retry_delay_ms = 600) => ({
  type: 'system',
  subtype: 'api_retry',
  attempt,
  retry_delay_ms,
  error_status,
  error,
});
const limit = (status: string) => ({ type: 'rate_limit_event', rate_limit_info: { status, resetsAt: 1_900_000_000 } });
const usage = { input_tokens: 10, cache_creation_input_tokens: 200, cache_read_input_tokens: 3000, output_tokens: 1 };
const said = (id: string, ...content: object[]) => ({ type: 'assistant', message: { id, content, usage } });

test('only its own events are signals', () => {
  const toolOutput = {
    type: 'user',
    message: { content: [{ type: 'tool_result', content: JSON.stringify(retry(401, 'authentication_failed', 5)) }] },
  };
  const outcome = replay([
    'not JSON',
    'null',
    toolOutput,
    said('a', { type: 'text', text: 'rate limit 429' }),
    limit('allowed_warning'),
    result({ result: 'Usage limit added.' }),
  ]);
  expect(outcome).toMatchObject({ ending: 'finished', text: 'Usage limit added.', spend: { usd: 0.5 } });
});

test('a usage limit carries its reset time', () => {
  const outcome = replay([
    limit('rejected'),
    result({ is_error: true, api_error_status: 429, result: "You've hit your limit" }),
  ]);
  expect(outcome).toMatchObject({ ending: 'rate-limited', resumeAt: 1_900_000_000_000 });
});

test.each([
  ['one 401, as when a token is renewed', [retry(401, 'authentication_failed')], 'finished'],
  ['a second 401', [retry(401, 'authentication_failed', 2)], 'auth-failed'],
  ['a short burst of 429s', [retry(429, 'rate_limit', 2)], 'finished'],
  ['a third 429', [retry(429, 'rate_limit', 3)], 'rate-limited'],
  ['a limit that extra usage covers', [limit('rejected')], 'finished'],
  ['an overloaded server', [retry(529, 'overloaded', 6)], 'finished'],
])('a result after %s', (_, events, ending) => {
  expect(replay([...events, result()]).ending).toBe(ending);
});

test.each([
  [{ is_error: true, api_error_status: 400, result: 'Prompt is too long' }, 'failed'],
  [{ is_error: true, result: 'Not logged in · Please run /login' }, 'auth-failed'],
  [{ is_error: true, subtype: 'error_max_budget_usd' }, 'over-budget'],
  [{ is_error: true, subtype: 'error_during_execution' }, 'failed'],
  [{ is_error: true, subtype: 'error_max_structured_output_retries' }, 'finished'],
])('the result %j is %s', (given, ending) => {
  expect(replay([result(given)])).toMatchObject({ ending, spend: { usd: 0.5 } });
});

test('each message counts once, with its cached and its final output tokens', () => {
  const outcome = replay([
    { type: 'stream_event', event: { type: 'message_start', message: { id: 'a', usage } } },
    said('a', { type: 'text', text: 'First\nthis.' }),
    said('a', { type: 'tool_use', name: 'Write', input: { file_path: 'a.txt', content: '' } }),
    { type: 'stream_event', event: { type: 'message_delta', usage: { output_tokens: 40 } } },
    said('b', { type: 'tool_use', name: 'Grep', input: { pattern: 'x' } }),
  ]);
  expect(outcome).toMatchObject({
    ending: 'failed',
    text: 'The agent exited without a result.',
    spend: { tokens: 3250 + 3211, unpriced: 1 },
  });
  expect(outcome.activities).toEqual([
    { kind: 'message', text: 'First this.' },
    { kind: 'edit', text: 'a.txt' },
    { kind: 'tool', text: 'Grep x' },
  ]);
});

test('work that ends just past the limit is kept', () => {
  expect(replay([result()], { usd: 0.4 }).ending).toBe('finished');
});
