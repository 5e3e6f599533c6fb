import type { ServerContext } from '@modelcontextprotocol/server';
import { printable } from '../../kernel/text.ts';

// Clients give up on a call that is silent for long, and a test suite can be.
const HEARTBEAT_MS = 10_000;

export function reportProgress({ _meta, notify }: ServerContext['mcpReq']) {
  const progressToken = _meta?.progressToken;
  let progress = 0;
  let last = 'Working';
  function say(text: string) {
    last = text;
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message: printable(text) };
    notify({ method: 'notifications/progress', params }).catch(() => {});
  }
  const heartbeat = setInterval(() => say(last), HEARTBEAT_MS);
  return { say, stop: () => clearInterval(heartbeat) };
}
