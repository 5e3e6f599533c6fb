import { spawn } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { cleanEnvironment, MUSTER } from './muster.ts';

interface Options {
  args?: string[];
  env?: Record<string, string>;
  name?: string;
}

/** Starts `muster mcp` and speaks to it by the wire format alone. Any line of its output that is not JSON fails the test. */
export async function mcpClient(
  { root, home }: { root: string; home: string },
  { args = [], env, name = 'test-client' }: Options = {},
) {
  const child = spawn(process.execPath, [MUSTER, 'mcp', ...args], {
    cwd: root,
    env: { ...cleanEnvironment(home), ...env },
  });
  const exited = new Promise((resolve) => child.on('close', resolve));
  onTestFinished(() => void child.kill('SIGKILL'));
  const waiting = new Map<number, (message: any) => void>();
  const notifications: any[] = [];
  let rest = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() as string;
    for (const message of lines.map((line) => JSON.parse(line)))
      'id' in message ? waiting.get(message.id)?.(message) : notifications.push(message);
  });

  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  function request(method: string, params: object = {}) {
    const id = waiting.size + 1;
    send({ id, method, params });
    const answer = new Promise<any>((resolve) => waiting.set(id, (message) => resolve(message.result ?? message)));
    return Object.assign(answer, { id });
  }
  const hello = await request('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name, version: '1' },
  });
  send({ method: 'notifications/initialized' });
  const call = (name: string, input: object = {}, _meta?: object) =>
    request('tools/call', { name, arguments: input, _meta });
  return { child, exited, hello, notifications, send, request, call };
}
