import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { shellWord } from '../../src/kernel/text.ts';
import { git, scratchDir, scratchRepository, writeFiles } from './scratch.ts';

export const MUSTER = join(import.meta.dirname, '../../dist/muster.js');

export interface CallOptions {
  env?: Record<string, string | undefined>;
  cwd?: string;
  input?: string | Buffer;
  /** Run on a pseudo-terminal, as the owner would. stdout and stderr then come together. */
  terminal?: boolean;
}

/** Nothing of this machine's but the system's own programs and this Node. */
export const cleanEnvironment = (home: string) => ({
  PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
  HOME: home,
  USER: 'owner',
  LANG: 'C.UTF-8',
  GIT_CONFIG_NOSYSTEM: '1',
});

/** A scratch HOME would otherwise compile every command anew. */
function shareBytecode(home: string) {
  const [shared, own] = [
    join(dirname(MUSTER), '../node_modules/.cache/bytecode'),
    join(home, '.cache/muster/bytecode'),
  ];
  for (const folder of [shared, dirname(own)]) mkdirSync(folder, { recursive: true });
  if (!existsSync(own)) symlinkSync(shared, own);
}

/** Drives the built command in `root`. */
export function musterIn(root: string, home: string, baseEnv: CallOptions['env'] = {}) {
  shareBytecode(home);

  function start(args: string[], { env, cwd = root, input = '', terminal }: CallOptions = {}) {
    const argv = [process.execPath, MUSTER, ...args];
    const [program, ...rest] = terminal ? ['script', '-qec', argv.map(shellWord).join(' '), '/dev/null'] : argv;
    const child = spawn(program, rest, { cwd, env: { ...cleanEnvironment(home), ...baseEnv, ...env } });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const)
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    child.stdin.on('error', () => {}).end(input);
    const ended = new Promise<any>((resolve) =>
      child.on('close', (exit) => {
        const stdout = terminal ? output.stdout.replaceAll('\r\n', '\n') : output.stdout;
        const document = args.includes('--json') && /\{"ok":.*$/m.exec(stdout)?.[0];
        resolve({
          exit,
          stdout,
          stderr: output.stderr,
          text: stdout + output.stderr,
          ...(document && JSON.parse(document)),
        });
      }),
    );
    return { child, output, ended };
  }

  /** Resolves to `{exit, stdout, stderr, text}`, and with --json also `{ok, data, error}`. */
  const call = (args: string[], options?: CallOptions) => start(args, options).ended;

  async function data(args: string[], options?: CallOptions) {
    const result = await call([...args, '--json'], options);
    if (result.exit !== 0) throw new Error(`muster ${args.join(' ')} exited ${result.exit}:\n${result.text}`);
    return result.data;
  }

  return {
    root,
    home,
    start,
    call,
    /** With --json, as an agent or a script. */
    json: (...args: string[]) => call([...args, '--json']),
    /** The same, but gives `data` and throws unless it exits 0. */
    data: (...args: string[]) => data(args),
    /** With --json, at a terminal. */
    asOwner: (...args: string[]) => call([...args, '--json'], { terminal: true }),
    git: (...args: string[]) => git(root, ...args),
    configure: (config: object) => writeFiles(root, { 'muster.yaml': stringify(config) }),
  };
}

export type Muster = ReturnType<typeof musterIn>;

/** A repository with one commit and a scratch HOME, where the owner has run `muster init`. */
export async function scratchProject(
  files: Record<string, string> = { 'README.md': 'A project.\n' },
  config: object = {},
  env?: CallOptions['env'],
) {
  const { root } = scratchRepository(files);
  const muster = musterIn(root, env?.HOME ?? join(scratchDir(), 'home'), env);
  muster.configure(config);
  const { exit, text } = await muster.asOwner('init', '--yes');
  if (exit !== 0) throw new Error(text);
  return muster;
}
