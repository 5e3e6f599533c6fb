import { dirname, isAbsolute, join, relative } from 'node:path';
import { credentialIn } from '../../kernel/credentials.ts';
import { isVirtualenv, isWithin, realPath } from '../git/paths.ts';
import { type Environment, homeOf } from './places.ts';

const anyOf = (names: string, flags?: string) => new RegExp(`^(${names.trim().split(/\s+/).join('|')})$`, flags);

// A proxy or a package mirror is no use without the password that its address may hold.
const NETWORK = anyOf(
  `(https?|all|no)_proxy npm_config_(registry|(https_|no)?proxy) yarn_(npm_)?registry(_server)? corepack_npm_registry
  (pip|uv)_(extra_)?index_url uv_default_index goproxy`,
  'i',
);
const ALLOWED = anyOf(`PATH HOME USER LOGNAME SHELL TZ LANG LANGUAGE LC_\\w+ CI XDG_(CONFIG|DATA|STATE|CACHE)_HOME
  SSL_CERT_(FILE|DIR) NODE_EXTRA_CA_CERTS (REQUESTS|CURL)_CA_BUNDLE GIT_SSL_CAINFO GIT_CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)
  NODE_PATH (NVM|FNM|ASDF|ASDF_DATA|MISE_DATA|DENO)_DIR (VOLTA|PNPM|COREPACK)_HOME BUN_INSTALL (ASDF|MISE)_\\w+_VERSION
  (PY|RB|NOD|GO)ENV_(ROOT|VERSION) PYTHON(PATH|HOME|UTF8|USERBASE) VIRTUAL_ENV CONDA_(PREFIX|DEFAULT_ENV|EXE)
  PIP_(CERT|CONFIG_FILE|TRUSTED_HOST|FIND_LINKS|NO_INDEX) UV_(PYTHON|NATIVE_TLS|OFFLINE)
  (CARGO|RUSTUP)_HOME RUSTUP_TOOLCHAIN RUST(DOC)?FLAGS CARGO_(HTTP_CAINFO|NET_OFFLINE)
  GO(ROOT|PATH|FLAGS|PRIVATE|NOPROXY|NOSUMDB|SUMDB|TOOLCHAIN) CGO_\\w+ (JAVA|JDK|MAVEN|M2|GRADLE|ANDROID|GEM)_HOME
  ANDROID_SDK_ROOT SDKMAN_DIR GEM_PATH DOTNET_ROOT CC CXX AR (C|CXX|CPP|LD)FLAGS CPATH (LD_|DYLD_)?LIBRARY_PATH
  PKG_CONFIG_PATH CMAKE_PREFIX_PATH SDKROOT DEVELOPER_DIR HOMEBREW_PREFIX NIX_\\w+ LOCALE_ARCHIVE
  PLAYWRIGHT_BROWSERS_PATH CYPRESS_CACHE_FOLDER PUPPETEER_(CACHE_DIR|EXECUTABLE_PATH) CHROME_BIN`);
const NPM_SETTING = anyOf('npm_config_(userconfig|cafile|strict_ssl|nodedir|offline|prefer_offline)', 'i');

const SEARCH_PATHS = ['PATH', 'NODE_PATH', 'PYTHONPATH', 'VIRTUAL_ENV', 'LD_LIBRARY_PATH', 'GEM_HOME', 'GEM_PATH'];

/** The part of Muster's environment that agents, set-up and checks get. `named` are the owner's additions. */
export function inheritedEnvironment(env: Environment, named: string[]): Record<string, string> {
  const passes = (name: string, value: string) =>
    named.includes(name) ||
    NETWORK.test(name) ||
    ((ALLOWED.test(name) || NPM_SETTING.test(name)) && !credentialIn(value));
  const kept = Object.entries(env).flatMap(([name, value]) =>
    value !== undefined && passes(name, value) ? [[name, value]] : [],
  );
  return { PATH: '/usr/local/bin:/usr/bin:/bin', ...Object.fromEntries(kept), HOME: homeOf(env) };
}

/** Search paths that lead into the owner's checkout would test the owner's code, so they lead into `dir`. */
export function redirected(env: Record<string, string>, root: string, dir: string): Record<string, string> {
  const realRoot = realPath(root);
  function move(entry: string) {
    const real = isAbsolute(entry) ? realPath(entry) : entry;
    if (isWithin(root, entry)) return join(dir, relative(root, entry));
    return isWithin(realRoot, real) ? join(dir, relative(realRoot, real)) : entry;
  }
  // The tools of the owner's virtualenv serve until set-up has made the workspace one of its own.
  const withFallback = (entry: string) =>
    move(entry) !== entry && isVirtualenv(dirname(entry)) ? [move(entry), entry] : move(entry);
  const moved = SEARCH_PATHS.flatMap((name) =>
    env[name] ? [[name, env[name].split(':').flatMap(withFallback).join(':')]] : [],
  );
  return { ...env, ...Object.fromEntries(moved) };
}
