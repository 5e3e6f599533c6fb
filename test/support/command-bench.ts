import { expect } from 'vitest';
import { runCommandLine } from '../../src/surfaces/cli/run.ts';
import type { Bench } from './ledger-bench.ts';

/** Command lines run in this process on a bench's ledger, which costs a hundredth of starting the program. */
export function commandsOn(
  bench: Bench,
  by: 'agent' | 'person' = 'agent',
  actor = by === 'person' ? 'owner' : 'ada',
  via = 'cli',
) {
  const session = { ...bench.contextOf(by, actor).session, writer: { by, actor, via } };
  async function json(...args: string[]) {
    const { stdout, exit } = await runCommandLine(['--json', ...args], session, 'cli');
    return { exit, ...JSON.parse(stdout) };
  }
  async function data(...args: string[]) {
    const result = await json(...args);
    expect(result.error).toBeUndefined();
    return result.data;
  }
  return {
    json,
    data,
    id: async (...args: string[]): Promise<string> => (await data(...args)).id,
    async text(...args: string[]) {
      const { stdout, stderr } = await runCommandLine(args, session, 'cli');
      return stdout + stderr;
    },
    /** The code of the refusal, once it is known to have written nothing. */
    async refused(...args: string[]) {
      const before = (await bench.read()).length;
      const { error } = await json(...args);
      expect((await bench.read()).length).toBe(before);
      return error?.code;
    },
  };
}
