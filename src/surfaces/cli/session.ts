import { fstatSync } from 'node:fs';
import { identifyCaller } from '../../project/caller.ts';
import type { Session } from '../../project/session.ts';
import { createProgress } from './progress.ts';
import { runCommandLine } from './run.ts';

// Opening process.stdin takes milliseconds, so it is left alone unless it can be a terminal.
const atTerminal = () => fstatSync(0).isCharacterDevice() && process.getBuiltinModule('node:tty').isatty(0);

function listenForInterrupts() {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => {
      if (controller.signal.aborted && signal === 'SIGINT') process.exit(130);
      controller.abort();
    });
  // A closed terminal or pipe must not end a run before it has saved its work.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  return controller.signal;
}

async function readInput(maxBytes: number) {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > maxBytes) throw (await import('../../host/text-file.ts')).tooLarge('The input', maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function terminalSession(json: boolean): Session {
  const writer = identifyCaller(process.env, 'cli', atTerminal());
  let interruption: AbortSignal | undefined;
  const session: Session = {
    cwd: process.cwd(),
    env: process.env,
    writer,
    ...createProgress(),
    readInput,
    interruption: () => (interruption ??= listenForInterrupts()),
    serveAgent: (argv, caller, reach) =>
      runCommandLine(argv, { ...caller, say() {}, interruption: session.interruption }, reach),
  };
  if (!json && writer.by === 'person')
    session.prompter = {
      ask: async (question, options) => (await import('./terminal.ts')).askAtTerminal(question, options),
    };
  return session;
}
