import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { printable } from '../../kernel/text.ts';
import type { Prompter } from '../../project/session.ts';

// Lines that were typed ahead of their question.
const typedAhead: string[] = [];

export function askAtTerminal(question: string, { secret, signal }: Parameters<Prompter['ask']>[1] = {}) {
  const prompt = printable(question);
  if (typedAhead.length > 0 || process.stdin.readableEnded) {
    process.stderr.write(`${prompt}\n`);
    return Promise.resolve(typedAhead.shift());
  }
  if (secret) process.stderr.write(prompt);
  const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const lines = createInterface({
    input: process.stdin,
    output,
    prompt,
    terminal: secret || undefined,
    historySize: 0,
    signal,
  });
  return new Promise<string | undefined>((resolve) => {
    lines.on('line', (line) => {
      typedAhead.push(line);
      setImmediate(() => lines.close());
    });
    lines.on('SIGINT', () => {
      lines.close();
      process.kill(process.pid, 'SIGINT');
    });
    lines.on('close', () => {
      if (secret || typedAhead.length === 0) process.stderr.write('\n');
      resolve(typedAhead.shift());
    });
    lines.prompt();
  });
}
