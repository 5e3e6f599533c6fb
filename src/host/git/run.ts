import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { maskCredentials } from '../../kernel/credentials.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { type Captured, capture } from '../process/capture.ts';
import type { Repository } from './types.ts';

export interface GitOptions {
  input?: string;
  env?: Record<string, string | undefined>;
  /** The work tree, in place of the owner's checkout. */
  cwd?: string;
  timeoutMs?: number;
  config?: Record<string, string>;
  /** Stops git once it has printed more than this. */
  maxBytes?: number;
}

// These say who the user is and how to reach a remote. The other GIT_ variables redirect or reshape a command.
const INHERITED = /^(?!GIT_)|^GIT_(CONFIG_(?!PARAMETERS)|AUTHOR_|COMMITTER_|SSH|SSL_|HTTP_|PROXY_|EXEC_PATH|LFS_)/;

const CONFIG = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.quotePath': 'false',
  'submodule.recurse': 'false',
  'gc.auto': '0',
  'maintenance.auto': 'false',
};

/** The environment in which git works on this repository and no other, runs no hook and asks nothing. */
export function gitEnvironment({ root, gitDir }: Repository, options: GitOptions = {}) {
  // In a linked worktree `.git` leads to its own HEAD and index.
  const own = join(root, '.git');
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    GIT_DIR: existsSync(own) ? own : gitDir,
    GIT_WORK_TREE: options.cwd ?? root,
    GIT_LITERAL_PATHSPECS: '1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_ASKPASS: '',
    GIT_EDITOR: 'false',
    GCM_INTERACTIVE: 'never',
    SSH_ASKPASS_REQUIRE: 'never',
    GPG_TTY: undefined,
    ...options.env,
  };
  // A relative entry would find programs in a worker's folder.
  env.PATH = env.PATH?.split(':').filter(isAbsolute).join(':');
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of Object.entries({ ...CONFIG, ...options.config })) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  env.GIT_CONFIG_COUNT = String(count);
  return env;
}

export const tryGit = (repository: Repository, args: string[], options: GitOptions = {}): Promise<Captured> =>
  capture('git', args, { ...options, cwd: options.cwd ?? repository.root, env: gitEnvironment(repository, options) });

export const gitFailure = (command: string | undefined, { exitCode, stderr }: Captured) =>
  new Refusal('git-failed', `git ${command} failed: ${maskCredentials(stderr.trim()) || `exit code ${exitCode}`}`);

export async function git(repository: Repository, args: string[], options?: GitOptions): Promise<string> {
  const result = await tryGit(repository, args, options);
  if (result.exitCode !== 0) throw gitFailure(args[0], result);
  return result.stdout;
}

/** For commands whose exit code 1 means "no" or "none": then undefined. */
export async function askGit(repository: Repository, args: string[], options?: GitOptions) {
  const result = await tryGit(repository, args, options);
  if (result.exitCode !== 0 && result.exitCode !== 1) throw gitFailure(args[0], result);
  return result.exitCode === 0 ? result.stdout : undefined;
}

/** The records of output made with `-z`. */
export const records = (output: string) => output.split('\0').slice(0, -1);

export const asRecords = (items: string[]) => items.map((item) => `${item}\0`).join('');
