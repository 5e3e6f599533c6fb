import { execFileSync, spawn } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { shellWord } from '../../src/kernel/text.ts';

const MUSTER = join(import.meta.dirname, '../../dist/muster.js');

/** The system's Chromium, with its own calls to the network turned off. */
export const launchChromium = () =>
  chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });

interface Place {
  cwd: string;
  env: Record<string, string | undefined>;
  /** By default it runs at a pseudo-terminal, as the owner's. */
  asAgent?: boolean;
}

/** Starts the built command with `args`, which must serve a dashboard. */
export async function startDashboard(args: string[], { cwd, env, asAgent }: Place) {
  const argv = [MUSTER, ...args, '--no-open'];
  const line = `exec ${[process.execPath, ...argv].map(shellWord).join(' ')}`;
  const child = asAgent
    ? spawn(process.execPath, argv, { cwd, env })
    : spawn('script', ['-qec', line, '/dev/null'], { cwd, env });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => {
      output += text;
      child.emit('said');
    });
  child.stdin.on('error', () => {});

  async function said(pattern: RegExp, from = 0) {
    for (;;) {
      const [found] = pattern.exec(output.slice(from)) ?? [];
      if (found) return found;
      if (await Promise.race([once(child, 'said').then(() => false), closed])) throw new Error(`It ended:\n${output}`);
    }
  }
  const linkAfter = (from: number) => said(/http:\S+#pair=[\w-]{43}/, from);
  const link = await linkAfter(0);
  return {
    link,
    origin: new URL(link).origin,
    said,
    newLink() {
      child.stdin.write('\n');
      return linkAfter(output.length);
    },
    /** As Ctrl-C does. Gives the exit code. */
    async stop() {
      if (asAgent) child.kill('SIGINT');
      else child.stdin.write('\x03');
      return (await closed)[0];
    },
  };
}

/** Spends a link as a browser would, and gives the header that the API wants. */
export async function authorise(link: string) {
  const { origin, host, hash } = new URL(link);
  const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
  const pairing = async (init?: RequestInit) => (await (await fetch(`${origin}/pairing`, init)).json()) as any;
  const { nonce } = await pairing();
  const { secret } = await pairing({ method: 'POST', headers: bearer(hash.replace('#pair=', '')) });
  return bearer(createHmac('sha256', secret).update(`${nonce} ${host}`).digest('hex'));
}
