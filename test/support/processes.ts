import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { scratchDir } from './scratch.ts';

export function isRunning(pid: number) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).startsWith('Z');
  } catch {
    return false;
  }
}

/** Runs TypeScript that imports from `resolveDir` in a process of its own, which a test can kill. */
export function runApart(contents: string, resolveDir: string) {
  const outfile = join(scratchDir(), 'script.cjs');
  const stdin = { contents, resolveDir, loader: 'ts' as const };
  buildSync({ stdin, outfile, bundle: true, platform: 'node', external: ['libsql'], logLevel: 'error' });
  const env = { PATH: process.env.PATH, NODE_PATH: join(import.meta.dirname, '../../node_modules') };
  const child = spawn(process.execPath, [outfile], { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = new Promise((resolve) => child.on('exit', resolve));
  return {
    firstOutput: new Promise<string>((resolve) => child.stdout.once('data', (data) => resolve(String(data)))),
    /** With its whole process group, as a terminal or a service manager would. */
    async kill() {
      process.kill(-(child.pid as number), 'SIGKILL');
      await exited;
    },
  };
}
