import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { lineSplitter } from '../../host/process/output.ts';
import { runAcp } from '../acp/start.ts';
import { MOST_EVENT_BYTES } from '../events.ts';
import type { Driver } from '../program/types.ts';
import { followOpencode } from './events.ts';

const READING = ['read', 'glob', 'grep', 'list', 'external_directory'];
const BUILDING = [...READING, 'edit', 'bash', 'todowrite', 'webfetch', 'websearch'];
/** Its events travel apart from ACP, and may trail the end of a turn. */
const TRAILING_MS = 1000;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Settles once the stream is open, or cannot be: ACP alone still gives a result. It closes when opencode exits. */
function subscribe(port: number, password: string, onLine: (line: string) => void) {
  const lines = lineSplitter(MOST_EVENT_BYTES, onLine);
  return new Promise<void>((resolve) => {
    const options = { host: '127.0.0.1', port, path: '/event', auth: `opencode:${password}`, agent: false };
    get(options, (response) =>
      response
        .on('data', lines.add)
        .once('data', () => resolve())
        .on('error', () => {}),
    )
      .on('error', () => resolve())
      .on('close', resolve);
  });
}

export const driveOpencode: Driver = async ({ call, workspace, path, env, access, model, prompt }) => {
  const { readOnly, muster } = call.task;
  const port = await freePort();
  // Without a password, any local process could run commands through its server.
  const password = randomUUID();
  // Denying all else also keeps the tools of the owner's MCP servers from it.
  const allowed = (readOnly ? READING : BUILDING).map((tool) => [tool, 'allow']);
  // A refusal by Muster would end its turn, so it refuses other commands itself.
  const shell = readOnly && muster && { bash: { '*': 'deny', [`${muster} *`]: 'ask' } };
  let onIdle = () => {};
  const idle = new Promise<void>((resolve) => {
    onIdle = resolve;
  });
  return runAcp(
    call,
    workspace,
    {
      argv: [path, 'acp', '--hostname=127.0.0.1', `--port=${port}`],
      env: {
        ...env,
        PWD: workspace.dir,
        OPENCODE_SERVER_PASSWORD: password,
        OPENCODE_PERMISSION: JSON.stringify({ '*': 'deny', ...Object.fromEntries(allowed), ...shell }),
        OPENCODE_DISABLE_PROJECT_CONFIG: '1',
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        OPENCODE_DISABLE_SHARE: '1',
      },
      access,
    },
    {
      prompt,
      model,
      beforePrompt: () => subscribe(port, password, followOpencode(call, onIdle)),
      afterPrompt: () => Promise.race([idle, delay(TRAILING_MS, undefined, { ref: false })]),
    },
  );
};
