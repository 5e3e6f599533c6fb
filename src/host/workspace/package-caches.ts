import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type Environment, homeOf, xdgFolder } from './places.ts';

const CACHES = {
  XDG_CACHE_HOME: 'xdg',
  npm_config_cache: 'npm',
  npm_config_devdir: 'node-gyp',
  YARN_GLOBAL_FOLDER: 'yarn',
  BUN_INSTALL_CACHE_DIR: 'bun',
  DENO_DIR: 'deno',
  COREPACK_HOME: 'corepack',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  POETRY_CACHE_DIR: 'poetry',
  GOMODCACHE: 'go-mod',
  GOCACHE: 'go-build',
  NUGET_PACKAGES: 'nuget',
  PUB_CACHE: 'pub',
};

// These keep settings beside their downloads. Each workspace gets a home of its own that shares only the downloads.
const TOOL_HOMES = [
  {
    variable: 'CARGO_HOME',
    usual: '.cargo',
    owners: ['config.toml', 'config'],
    shared: ['registry', 'git'],
    locks: ['.package-cache', '.package-cache-mutate'],
  },
  {
    variable: 'GRADLE_USER_HOME',
    usual: '.gradle',
    owners: ['init.d'],
    shared: ['caches', 'wrapper', 'jdks'],
    locks: [],
  },
];

/** What `packageCaches` points elsewhere, besides settings of npm and pnpm. */
export const CACHE_VARIABLES = [...Object.keys(CACHES), ...TOOL_HOMES.map(({ variable }) => variable), 'MAVEN_OPTS'];

const BROWSERS = { PLAYWRIGHT_BROWSERS_PATH: 'ms-playwright', CYPRESS_CACHE_FOLDER: 'Cypress' };

/**
 * Points package managers at caches of Muster's own, in `packages`. The owner's caches hold code that the owner
 * later runs (npx packages, crate sources, wheels), so a worker must not write there.
 */
export function packageCaches(env: Environment, packages: string, temp: string): Record<string, string> {
  const homes = TOOL_HOMES.map(({ variable, usual, owners, shared, locks }) => {
    const home = join(temp, usual);
    mkdirSync(home);
    for (const name of shared) mkdirSync(join(packages, usual, name), { recursive: true });
    for (const name of [...shared, ...locks]) symlinkSync(join(packages, usual, name), join(home, name));
    for (const name of owners) {
      const original = join(env[variable] ?? join(homeOf(env), usual), name);
      if (existsSync(original)) symlinkSync(original, join(home, name));
    }
    return [variable, home];
  });
  const browsers = Object.entries(BROWSERS)
    .map(
      ([variable, name]) =>
        [variable, env[variable] ?? join(xdgFolder(env, 'XDG_CACHE_HOME', '.cache'), name)] as const,
    )
    .filter(([, folder]) => existsSync(folder));
  const caches = Object.entries(CACHES).map(([variable, name]) => [variable, join(packages, name)]);
  return {
    ...Object.fromEntries([...caches, ...homes, ...browsers]),
    pnpm_config_store_dir: join(packages, 'pnpm'),
    MAVEN_OPTS: `-Dmaven.repo.local=${join(packages, 'maven')}`,
    // With a new cache npm would look for a newer version of itself, and say so in a check's output.
    npm_config_update_notifier: 'false',
  };
}
