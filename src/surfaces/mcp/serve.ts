import { PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type CallToolResult, CLIENT_INFO_META_KEY, Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { version } from '../../../package.json';
import type { Result } from '../../commands/execute.ts';
import { EXIT } from '../../kernel/refusal.ts';
import { printable } from '../../kernel/text.ts';
import type { Surfaces } from '../../project/session.ts';
import { callTool, OFFERED } from './call.ts';
import { mcpCaller } from './caller.ts';
import { reportProgress } from './progress.ts';
import { ANY_COMMAND, toolOf } from './tools.ts';

// A script may send its requests and close at once. They get this long to be answered before they are cancelled.
const LAST_ANSWERS_MS = 5000;
const SETTLE_MS = 50;

const toolResult = ({ envelope, exit, text }: Result): CallToolResult => ({
  content: [{ type: 'text', text: printable(text()) }],
  structuredContent: JSON.parse(JSON.stringify(envelope)),
  isError: !envelope.ok || exit === EXIT.refused,
  _meta: { 'muster/exit': exit },
});

export const serveMcp: Surfaces['mcp'] = async ({ cwd, env, serveAgent, interruption }, tools, instructions) => {
  const underWay = new Set<Promise<unknown>>();
  function tracked<Answer>(answer: Promise<Answer>) {
    underWay.add(answer);
    return answer.finally(() => underWay.delete(answer));
  }
  const own = OFFERED.filter(({ name }) => tools === 'all' || tools.includes(name));

  function createServer() {
    const server = new Server({ name: 'muster', version }, { capabilities: { tools: {} }, instructions });
    server.setRequestHandler('tools/list', async () => ({
      tools: [...(await tracked(Promise.all(own.map(toolOf)))), ...(tools === 'all' ? [] : [ANY_COMMAND])],
    }));
    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
      const envelope: Record<string, { name?: string } | undefined> = { ...mcpReq.envelope };
      const client = envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion();
      const writer = mcpCaller(env, client?.name, mcpReq._meta?.threadId);
      const { say, stop } = reportProgress(mcpReq);
      const session = { cwd, env, writer, say, interruption: () => mcpReq.signal, ...(serveAgent && { serveAgent }) };
      return toolResult(await tracked(callTool(params.name, params.arguments ?? {}, session)).finally(stop));
    });
    return server;
  }

  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const handle = serveStdio(createServer, { transport: new StdioServerTransport(input) });
  const signal = interruption();
  await finished(process.stdin, { signal }).catch(() => {});
  for (const until = Date.now() + LAST_ANSWERS_MS; !signal.aborted && Date.now() < until; ) {
    const idle = underWay.size === 0;
    await sleep(SETTLE_MS);
    if (idle && underWay.size === 0) break;
  }
  // Closing cancels what is left, which then cleans up after itself.
  await handle.close();
  process.stdin.destroy();
  await Promise.allSettled(underWay);
};
