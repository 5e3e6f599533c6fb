import { maskCredentials } from '../../kernel/credentials.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { shellWord } from '../../kernel/text.ts';
import { resolveCommit } from './objects.ts';
import { git, tryGit } from './run.ts';
import type { Repository } from './types.ts';

export const TRANSFER = { timeoutMs: 10 * 60_000, env: { LC_ALL: 'C' } };

export interface Remote {
  repository: Repository;
  name: string;
}

export const remotesOf = async (repository: Repository) =>
  (await git(repository, ['remote'])).split('\n').filter(Boolean);

export const usual = (names: string[]) => (names.length === 1 ? names[0] : names.find((name) => name === 'origin'));

/** Copies the remote's `ref` to the local ref `into`, and gives its commit: undefined if the remote has no such ref. */
export async function fetchRef({ repository, name }: Remote, ref: string, into: string) {
  const options = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-filter'];
  const { exitCode, stderr } = await tryGit(repository, ['fetch', ...options, '--', name, `+${ref}:${into}`], TRANSFER);
  if (exitCode === 0) return resolveCommit(repository, into);
  if (stderr.includes("couldn't find remote ref")) return undefined;
  throw new Refusal('remote-unreachable', `Cannot fetch from ${name}: ${maskCredentials(stderr.trim())}`, [
    `git ls-remote ${shellWord(name)}`,
  ]);
}

/** Never forces. Gives git's words if the commit was not taken. */
export async function pushRef({ repository, name }: Remote, commit: string, ref: string, ...flags: string[]) {
  const options = ['--quiet', '--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no', ...flags];
  const { exitCode, stderr } = await tryGit(repository, ['push', ...options, '--', name, `${commit}:${ref}`], TRANSFER);
  return exitCode === 0 ? undefined : maskCredentials(stderr.trim()) || `exit code ${exitCode}`;
}
