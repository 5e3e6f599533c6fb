// The three ways to call a command, behind one function each.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, type IncomingMessage, request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { authorise, startDashboard } from '../test/support/dashboard.ts';
import { type BenchProject, MUSTER } from './scratch.ts';

export type Input = Record<string, string | string[]>;

export interface Caller {
  /** Gives what `--json` prints, and how long the caller waited for it. */
  call(name: string, input: Input): Promise<{ printed: string; ms: number; megabytes?: number }>;
  close(): unknown;
}

const usages = new Map<string, string>();

/** The usage line tells which inputs are given without a flag. */
function argumentsOf(project: BenchProject, name: string, input: Input) {
  const words = name.split(' ');
  const usage = usages.get(name) ?? project.muster(...words, '--help').split('\n', 1)[0] ?? '';
  usages.set(name, usage);
  const given = Object.entries(input).flatMap(([key, values]) =>
    [values].flat().map((value) => (usage.split(' --')[0]?.includes(`<${key}>`) ? `${value}` : `--${key}=${value}`)),
  );
  return [...words, ...given, '--json'];
}

export function timeProcess({ cwd, env }: Pick<BenchProject, 'cwd' | 'env'>, program: string, ...args: string[]) {
  const began = performance.now();
  const { stdout, stderr, status } = spawnSync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: 1 << 30 });
  if (status !== 0) throw new Error(`${args.join(' ')}: ${stdout}${stderr}`);
  return { printed: stdout, ms: performance.now() - began };
}

/** Noting the peak memory takes time too, so the two are measured apart. */
export const commandLine = (project: BenchProject, { weighed = false } = {}): Caller => ({
  async call(name, input) {
    const args = [...(weighed ? ['--require', project.probe] : []), MUSTER, ...argumentsOf(project, name, input)];
    const timed = timeProcess(project, process.execPath, ...args);
    return { ...timed, megabytes: weighed ? Number(readFileSync(project.peak, 'utf8')) / 1024 : undefined };
  },
  close() {},
});

export async function mcp({ cwd, env }: BenchProject): Promise<Caller> {
  const server = spawn(process.execPath, [MUSTER, 'mcp'], { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(server.stdout);
  let id = 0;
  async function ask(method: string, params: object) {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    return JSON.parse((await once(lines, 'line'))[0]).result;
  }
  const clientInfo = { name: 'bench', version: '1' };
  await ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  return {
    async call(name, input) {
      const began = performance.now();
      const { structuredContent } = await ask('tools/call', { name: 'other', arguments: { name, input } });
      return { ms: performance.now() - began, printed: JSON.stringify(structuredContent) };
    },
    close: () => server.stdin.end(),
  };
}

export async function http(project: BenchProject): Promise<Caller> {
  const dashboard = await startDashboard(['ui', '--port', '0'], project);
  const options = { method: 'POST', headers: await authorise(dashboard.link), agent: new Agent({ keepAlive: true }) };
  return {
    async call(name, input) {
      const began = performance.now();
      const sent = request(`${dashboard.origin}/api/commands/${encodeURIComponent(name)}`, options);
      const [response]: IncomingMessage[] = await once(sent.end(JSON.stringify(input)), 'response');
      const lines = (await text(response as IncomingMessage)).trimEnd().split('\n');
      return { ms: performance.now() - began, printed: lines.at(-1) ?? '' };
    },
    close: dashboard.stop,
  };
}
