import { existsSync, writeSync } from 'node:fs';
import { codeOf } from './kernel/refusal.ts';
import { bridgeFile, tryLocate } from './project/locate.ts';
import type { Surfaces } from './project/session.ts';
import { runCommandLine, wantsJson } from './surfaces/cli/run.ts';
import { terminalSession } from './surfaces/cli/session.ts';

/** Straight to the descriptor: setting up process.stdout would take a tenth of a quick command's time. */
function print(descriptor: 1 | 2, text: string) {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      // A reader that has gone, as `head` does, wants no more.
      if (codeOf(error) !== 'EAGAIN') return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

const surfaces: Surfaces = {
  mcp: async (...given) => (await import('./surfaces/mcp/serve.ts')).serveMcp(...given),
  dashboard: async (...given) => (await import('./surfaces/http/serve.ts')).serveDashboard(...given),
  completions: async (shell) => (await import('./surfaces/completions/script.ts')).completionScript(shell),
};

async function main(args: string[]) {
  const gitDir = tryLocate(process.cwd())?.repository.gitDir;
  const { stdout, stderr, exit } =
    gitDir && existsSync(bridgeFile(gitDir))
      ? await (await import('./surfaces/cli/forward.ts')).forward(bridgeFile(gitDir), args)
      : await runCommandLine(args, { ...terminalSession(wantsJson(args)), surfaces }, 'cli');
  print(1, stdout);
  print(2, stderr);
  process.exitCode = exit;
}

main(process.argv.slice(2));
