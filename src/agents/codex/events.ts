import { parse } from 'shell-quote';
import * as v from 'valibot';
import type { Answer } from '../answer.ts';
import type { Call } from '../call.ts';
import { lineReader, tally, words } from '../events.ts';
import { failureOf } from '../failure.ts';

export const usage = v.pipe(
  v.object({ input_tokens: tally, output_tokens: tally }),
  // Cached and reasoning tokens are parts of these two.
  v.transform(({ input_tokens, output_tokens }) => input_tokens + output_tokens),
);

const item = v.object({
  id: words,
  type: words,
  text: words,
  command: words,
  tool: words,
  query: words,
  changes: v.fallback(v.array(v.object({ path: words })), []),
});

const read = lineReader(
  v.variant('type', [
    v.object({ type: v.picklist(['item.started', 'item.completed']), item }),
    v.object({ type: v.literal('turn.completed'), usage: v.fallback(usage, 0) }),
    v.object({ type: v.literal('turn.failed'), error: v.object({ message: words }) }),
    v.object({ type: v.literal('error'), message: words }),
  ]),
);

/** Codex reports `bash -c '<script>'`, and the script is what the model ran. */
function scriptOf(command: string) {
  if (!/^\S*sh -l?c /.test(command)) return command;
  try {
    const [, , script, ...rest] = parse(command, (name) => `$${name}`);
    return typeof script === 'string' && rest.length === 0 ? script : command;
  } catch {
    return command;
  }
}

function failure(message: string) {
  const status = /\bstatus:? (\d{3})\b/.exec(message)?.[1];
  return failureOf(message, status ? Number(status) : undefined);
}

/** Follows the lines of `codex exec --json`. */
export function followCodex(call: Call, answerIn: (message: string) => Answer = () => ({})) {
  const reported = new Set<string>();
  let lastMessage = '';
  let retries = 0;

  function report({ id, type, text, command, tool, query, changes }: v.InferOutput<typeof item>) {
    if (type === 'error') return;
    retries = 0;
    call.progressed();
    if (type === 'agent_message') lastMessage = text;
    if (reported.has(id)) return;
    reported.add(id);
    if (type === 'agent_message') {
      call.did('message', text);
      call.task.onText?.(`\n\n${text}`);
    }
    if (type === 'command_execution') call.did('command', scriptOf(command));
    for (const { path } of changes) call.did('edit', path);
    if (tool || query) call.did('tool', tool || query);
  }

  return (line: string) => {
    const event = read(line);
    if (!event) return;
    if ('item' in event) report(event.item);
    if (event.type === 'error') call.retrying(failure(event.message), ++retries);
    if (event.type === 'turn.failed') call.fail(failure(event.error.message));
    if (event.type === 'turn.completed') {
      call.finish(lastMessage, answerIn(lastMessage));
      call.used({ tokens: event.usage });
    }
  };
}
