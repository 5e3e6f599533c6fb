import { spawn } from 'node:child_process';
import { sendSignal } from './family.ts';

export interface Captured {
  /** -1 when a signal ended it, 127 when it could not start. */
  exitCode: number;
  stdout: string;
  stderr: string;
}

interface Options {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  timeoutMs?: number;
  /** Ends the program, as a success, once it has printed more than this. */
  maxBytes?: number;
}

/**
 * Runs one of Muster's own tools for its output. It gets a session of its own: it has no terminal to prompt on,
 * and a signal meant for Muster does not cut it off half way.
 */
export function capture(program: string, args: string[], options: Options = {}): Promise<Captured> {
  const { cwd = '/', env, input, timeoutMs = 30 * 60_000, maxBytes = Infinity } = options;
  return new Promise((resolve) => {
    const child = spawn(program, args, { cwd, env, detached: true });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    let size = 0;
    function finish(exitCode: number, note = '') {
      clearTimeout(timer);
      resolve({ exitCode, stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr) + note });
    }
    function cutOff(exitCode: number, note?: string) {
      if (child.pid) sendSignal(-child.pid, 'SIGKILL');
      child.stdout.destroy();
      child.stderr.destroy();
      finish(exitCode, note);
    }
    const timer = setTimeout(cutOff, timeoutMs, -1, `${program} gave no answer within ${timeoutMs / 1000} s.`);
    child.on('error', (error) => finish(127, `${program} could not be started in ${cwd}: ${error.message}`));
    if (child.pid === undefined) return;
    child.on('close', (exitCode) => finish(exitCode ?? -1));
    child.stdout.on('data', (chunk: Buffer) => {
      stdout.push(chunk);
      size += chunk.length;
      if (size > maxBytes) cutOff(0);
    });
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    child.stdin.on('error', () => {}).end(input);
  });
}
