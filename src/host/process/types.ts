import type { Readable, Writable } from 'node:stream';

export interface ProcessSpec {
  argv: [program: string, ...args: string[]];
  /** Added to the environment that the place of running provides. */
  env?: Record<string, string>;
  /** Written to stdin, which is then closed. With `'open'` the caller writes to `stdin` itself. */
  input?: { text: string } | 'open';
  timeoutMs: number;
  /** Ends the process after this long with no output. */
  idleMs?: number;
  signal?: AbortSignal;
  /** Each line of stdout and stderr, split on `\n` only. */
  onLine?(line: string, source: 'stdout' | 'stderr'): void;
  /** Longer lines are cut to this many bytes, so that memory stays flat. 1 MiB by default. */
  maxLineBytes?: number;
}

export interface ProcessResult {
  /** Null when a signal ended it. A program that is missing gives 127. */
  exitCode: number | null;
  ending: 'exited' | 'timeout' | 'idle' | 'aborted' | 'stopped';
  /** The last 64 KiB of stdout and stderr together, with credentials masked. */
  tail: string;
  /** SHA-256 of all the output. */
  outputDigest: string;
  durationMs: number;
  /** The sandbox could not start, so the result says nothing about the program. */
  neverStarted?: true;
}

export interface RunningProcess {
  stdin: Writable;
  stdout: Readable;
  /** Settles once the process and every descendant have ended. Never rejects. */
  result: Promise<ProcessResult>;
  /** Interrupts the program, so that it can report, and soon after ends it with every descendant. */
  stop(): void;
}
