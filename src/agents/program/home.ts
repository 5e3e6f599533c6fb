import { existsSync } from 'node:fs';
import { mkdtemp, readFile, realpath, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { codeOf, messageOf, Refusal } from '../../kernel/refusal.ts';
import { shellWord } from '../../kernel/text.ts';
import type { Renewal } from './types.ts';

/**
 * Programs run hooks, plugins, shell snapshots and memories out of their state folder, and each release adds more.
 * So a call gets a state folder of its own, and whatever a worker plants there goes with it.
 */
export async function inPrivateHome<T>(parent: string, use: (home: string) => Promise<T>) {
  const home = await mkdtemp(join(await realpath(parent), 'agent-'));
  try {
    return await use(home);
  } finally {
    // What cannot be removed now goes with the workspace, and must not cost the call its outcome.
    await rm(home, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
  }
}

export const ownersHome = (env: NodeJS.ProcessEnv) => env.HOME || homedir();

/** One of the owner's settings files, or undefined when they have none. */
export async function readSettings<T>(path: string, parse: (text: string) => T) {
  try {
    const text = (await readFile(path, 'utf8')).trim();
    return text ? parse(text) : undefined;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    // A parser's message may quote the file, and these files hold keys.
    const why = codeOf(error) ? messageOf(error) : 'its syntax or shape is wrong';
    throw new Refusal('agent-settings', `${path} cannot be read: ${why}.`, [`$EDITOR ${shellWord(path)}`]);
  }
}

export async function linkExisting(from: string, to: string, names: string[]) {
  for (const name of names) if (existsSync(join(from, name))) await symlink(join(from, name), join(to, name));
}

/** Keeps the owner's login alive while `work` runs, with a last step once it has ended. */
export async function whileRenewing<T>(renewal: Renewal | undefined, work: Promise<T>) {
  if (!renewal) return work;
  let steps: Promise<unknown> = Promise.resolve();
  // A step that fails is made good by the next; if none is, the program reports its login as refused.
  const step = () => {
    steps = steps.then(renewal.step).catch(() => {});
    return steps;
  };
  const timer = setInterval(step, renewal.everyMs);
  return work.finally(() => {
    clearInterval(timer);
    return step();
  });
}
