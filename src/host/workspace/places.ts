import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

export type Environment = Record<string, string | undefined>;

export const homeOf = (env: Environment) => env.HOME || homedir();

/** The XDG rules say that a relative value is to be ignored. */
export function xdgFolder(env: Environment, variable: string, usual: string) {
  const given = env[variable];
  return given && isAbsolute(given) ? given : join(homeOf(env), usual);
}

/** `keys` holds the owner's and the machine's keys; `cache` holds workspaces and cached set-up. */
export const musterPlaces = (env: Environment) => ({
  keys: env.MUSTER_HOME ? resolve(env.MUSTER_HOME) : join(xdgFolder(env, 'XDG_CONFIG_HOME', '.config'), 'muster'),
  cache: join(xdgFolder(env, 'XDG_CACHE_HOME', '.cache'), 'muster'),
});
