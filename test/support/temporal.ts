import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';

export const SDK = join(import.meta.dirname, '../temporal');

/** Puts the SDK where the command that Muster prints would install it. */
export function installSdk(home: string) {
  mkdirSync(join(home, '.local/share/muster'), { recursive: true });
  symlinkSync(SDK, join(home, '.local/share/muster/temporal'));
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function end(child: ChildProcess | undefined, signal: NodeJS.Signals = 'SIGKILL') {
  if (child?.kill(signal)) await once(child, 'exit');
}

/** A real Temporal server on loopback, which keeps its state in `dir` and calls nobody. */
export async function temporalServer(dir: string, ...settings: string[]) {
  const port = await freePort();
  const database = join(dir, 'temporal.db');
  const env = {
    PATH: `${process.env.PATH}:${join(import.meta.dirname, '../programs/tools/bin')}`,
    HOME: dir,
    TEMPORAL_VERSION_CHECK_DISABLED: '1',
  };
  const flags = ['--headless', '--ip', '127.0.0.1', '--port', String(port), '--db-filename', database];
  let child: ChildProcess | undefined;

  const start = () =>
    new Promise<void>((resolve, reject) => {
      const started = spawn(
        'temporal',
        ['server', 'start-dev', ...flags, ...settings.flatMap((setting) => ['--dynamic-config-value', setting])],
        {
          env,
          stdio: ['ignore', 'pipe', 'ignore'],
        },
      );
      child = started.on('error', reject).on('exit', (code) => reject(new Error(`temporal exited with ${code}`)));
      started.stdout.on('data', (text) => String(text).includes(`:${port}`) && resolve());
    });

  await start();
  return { address: `127.0.0.1:${port}`, port, database, start, kill: () => end(child) };
}
