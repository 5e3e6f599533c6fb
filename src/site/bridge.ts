import { writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Workspace } from '../host/workspace/types.ts';
import { shellWord } from '../kernel/text.ts';
import type { Context } from '../project/context.ts';
import { bridgeFile } from '../project/locate.ts';

const MAX_REQUEST_BYTES = 1024 * 1024;

async function readArguments(socket: Socket) {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of socket.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_REQUEST_BYTES) throw new Error('The request is too large.');
    chunks.push(chunk);
  }
  return v.parse(v.array(v.string()), JSON.parse(Buffer.concat(chunks).toString()));
}

type Reach = 'worker' | 'agent';

export const serveAgentCommand = ({ session, repository }: Context, argv: string[], actor: string, reach: Reach) =>
  session.serveAgent?.(
    argv,
    { cwd: repository.root, env: session.env, writer: { by: 'agent', actor, via: 'sandbox' } },
    reach,
  );

/**
 * Lets the agent in a workspace run `muster`, although the ledger is hidden from it: its command lines come over a
 * socket and run here, as that agent's. Call before anything untrusted has run in the workspace.
 */
export async function openBridge(context: Context, workspace: Workspace, actor: string, reach: Reach) {
  const sockets = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true }, async (socket) => {
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
    try {
      socket.end(JSON.stringify(await serveAgentCommand(context, await readArguments(socket), actor, reach)));
    } catch {
      socket.destroy();
    }
  });
  const path = join(workspace.temp, 'muster.sock');
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(path, resolve));
  writeFileSync(bridgeFile(join(workspace.dir, '.git')), path, { flag: 'wx' });
  const command = join(workspace.temp, 'muster');
  const program = [process.execPath, join(import.meta.dirname, 'muster.js')].map(shellWord).join(' ');
  writeFileSync(command, `#!/bin/sh\nexec ${program} "$@"\n`, { mode: 0o755, flag: 'wx' });
  return {
    /** How the agent calls Muster from inside its worktree, whether or not it is on PATH. */
    command: shellWord(command),
    path: command,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
