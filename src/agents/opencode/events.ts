import * as v from 'valibot';
import type { Call } from '../call.ts';
import { lineReader, maybe, tally, words } from '../events.ts';
import { failureOf } from '../failure.ts';

const tokens = v.pipe(
  v.object({ input: tally, output: tally, reasoning: tally, cache: v.object({ read: tally, write: tally }) }),
  v.transform(({ input, output, reasoning, cache }) => input + output + reasoning + cache.read + cache.write),
);
const error = v.object({ name: words, data: v.object({ message: words, statusCode: maybe(v.number()) }) });

const event = <Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
  v.object({ type: v.literal(type), properties: v.object(entries) });

const read = lineReader(
  v.variant('type', [
    event('message.updated', { info: v.object({ id: words, cost: tally, tokens }) }),
    event('session.error', { error }),
    event('session.status', { status: v.object({ type: words, attempt: tally, message: words, next: tally }) }),
  ]),
);

/** Follows opencode's own events, for what it leaves out of ACP: all spend, HTTP statuses and waits before a retry. */
export function followOpencode(call: Call, onIdle: () => void) {
  const messages = new Map<string, { cost: number; tokens: number }>();
  const total = { cost: 0, tokens: 0 };

  return (line: string) => {
    const seen = line.startsWith('data:') ? read(line.slice('data:'.length)) : undefined;
    if (seen?.type === 'message.updated') {
      const { id, cost, tokens } = seen.properties.info;
      const was = messages.get(id) ?? { cost: 0, tokens: 0 };
      messages.set(id, { cost, tokens });
      total.cost += cost - was.cost;
      total.tokens += tokens - was.tokens;
      // It gives a model whose price it does not know as free.
      call.used({ tokens: total.tokens, usd: total.cost > 0 ? total.cost : undefined });
    }
    if (seen?.type === 'session.error') {
      const { name, data } = seen.properties.error;
      const verdict = failureOf(data.message, name === 'ProviderAuthError' ? 401 : data.statusCode);
      // It recovers from some errors, such as a full context; the rest end the prompt by themselves.
      if (verdict.ending !== 'failed') call.fail(verdict);
    }
    if (seen?.type === 'session.status') {
      const { type, attempt, message, next } = seen.properties.status;
      if (type === 'retry') call.retrying(failureOf(message), attempt, next - Date.now());
      if (type === 'idle') onIdle();
    }
  };
}
