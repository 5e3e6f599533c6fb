import * as v from 'valibot';
import type { Call, Verdict } from '../call.ts';
import { lineReader, maybe, tally, words } from '../events.ts';
import { failureOf } from '../failure.ts';

const usage = v.object({
  input_tokens: tally,
  cache_creation_input_tokens: tally,
  cache_read_input_tokens: tally,
  output_tokens: tally,
});
const block = v.object({
  type: words,
  text: words,
  name: words,
  input: maybe(v.object({ command: words, file_path: words, pattern: words, url: words })),
});
const message = v.object({ id: words, content: v.fallback(v.array(block), []), usage: maybe(usage) });
const modelUsage = v.object({
  inputTokens: tally,
  cacheCreationInputTokens: tally,
  cacheReadInputTokens: tally,
  outputTokens: tally,
});
const result = v.object({
  type: v.literal('result'),
  subtype: words,
  is_error: maybe(v.boolean()),
  result: words,
  errors: v.fallback(v.array(v.string()), []),
  api_error_status: maybe(v.number()),
  structured_output: v.optional(v.unknown()),
  total_cost_usd: maybe(v.number()),
  modelUsage: v.fallback(v.record(v.string(), modelUsage), {}),
});

const read = lineReader(
  v.variant('type', [
    result,
    v.object({ type: v.literal('assistant'), message, error: words }),
    v.object({
      type: v.literal('stream_event'),
      event: v.object({
        message: maybe(message),
        usage: maybe(usage),
        content_block: maybe(block),
        delta: maybe(block),
      }),
    }),
    v.object({
      type: v.literal('system'),
      subtype: v.literal('api_retry'),
      attempt: tally,
      retry_delay_ms: tally,
      error_status: maybe(v.number()),
      error: words,
    }),
    v.object({
      type: v.literal('rate_limit_event'),
      rate_limit_info: v.object({ status: words, resetsAt: tally }),
    }),
  ]),
);

const sum = (numbers: number[]) => numbers.reduce((total, n) => total + n, 0);

/** The HTTP status that each of Claude Code's error kinds stands for, where a failure came with none. */
const STATUS_OF: Record<string, number> = { authentication_failed: 401, billing_error: 402, rate_limit: 429 };

function report(call: Call, { type, text, name, input }: v.InferOutput<typeof block>) {
  if (type === 'text') call.did('message', text);
  if (type !== 'tool_use' || !input || name === 'StructuredOutput') return;
  if (name === 'Bash') call.did('command', input.command);
  else if (/Edit|Write/.test(name)) call.did('edit', input.file_path);
  else call.did('tool', `${name} ${input.file_path || input.pattern || input.url}`);
}

/** Follows the lines of `claude --output-format stream-json`. */
export function followClaude(call: Call, unwrap = (answer: unknown) => answer) {
  // A message is announced many times, each with its usage so far.
  const messages = new Map<string, { input: number; output: number }>();
  let tokens = 0;
  let streaming = '';
  let errorKind = '';
  let resetsAt = 0;

  function count(id: string, { output_tokens, ...inputs }: v.InferOutput<typeof usage>) {
    const was = messages.get(id) ?? { input: 0, output: 0 };
    const now = { input: Math.max(was.input, sum(Object.values(inputs))), output: Math.max(was.output, output_tokens) };
    messages.set(id, now);
    tokens += now.input + now.output - was.input - was.output;
    call.used({ tokens });
  }

  function failure(text: string, kind: string, status?: number): Verdict {
    const verdict = failureOf(text, STATUS_OF[kind] ?? status);
    return verdict.ending === 'rate-limited' && resetsAt ? { ...verdict, resumeAt: resetsAt * 1000 } : verdict;
  }

  function conclude(event: v.InferOutput<typeof result>) {
    const text = event.result || event.errors.join('\n') || event.subtype;
    if (event.subtype === 'error_max_budget_usd') call.fail({ ending: 'over-budget', text });
    else if (event.subtype === 'error_max_structured_output_retries') call.finish(text, { answerError: text });
    else if (event.is_error || event.subtype !== 'success') call.fail(failure(text, errorKind, event.api_error_status));
    else call.finish(event.result, event.structured_output == null ? {} : { answer: unwrap(event.structured_output) });
    call.used({ usd: event.total_cost_usd, tokens: sum(Object.values(event.modelUsage).flatMap(Object.values)) });
  }

  return (line: string) => {
    const event = read(line);
    if (event?.type === 'result') conclude(event);
    if (event?.type === 'rate_limit_event') {
      // It also warns of a limit that is near, and notes one that paid extra usage covers: it ends nothing by itself.
      resetsAt = event.rate_limit_info.status === 'rejected' ? event.rate_limit_info.resetsAt : 0;
    }
    if (event?.type === 'system') {
      const text = `The model's API answered ${event.error_status ?? 'nothing'} (${event.error}).`;
      call.retrying(failure(text, event.error, event.error_status), event.attempt, event.retry_delay_ms);
    }
    if (event?.type === 'stream_event') {
      call.progressed();
      if (event.event.content_block?.type === 'text') call.task.onText?.('\n\n');
      if (event.event.delta?.type === 'text_delta') call.task.onText?.(event.event.delta.text);
      streaming = event.event.message?.id ?? streaming;
      const used = event.event.usage ?? event.event.message?.usage;
      if (used) count(streaming, used);
    }
    if (event?.type === 'assistant') {
      errorKind = event.error;
      for (const part of event.message.content) report(call, part);
      if (event.message.usage) count(event.message.id, event.message.usage);
    }
  };
}
