import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { entryAt, isWithin, realPath } from '../git/paths.ts';
import { ordered, type Rule } from './rules.ts';

export const ISOLATION = [
  ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
  ...['--unshare-pid', '--unshare-ipc', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
];

// /run is where sessions and daemons keep their sockets. It is emptied, but for name lookup, databases and NixOS.
const KEPT_IN_RUN = [
  ...['systemd/resolve', 'resolvconf', 'nscd', 'postgresql', 'mysqld', 'redis', 'media'],
  ...['current-system', 'opengl-driver'],
].map((name) => join('/run', name));

const HOST_TMP = '/run/host-tmp';
const SESSION_FOLDER = /^(ssh-|tmux-|dbus-|gpg-|krb5cc|\.X11-unix|\.ICE-unix)/;
// Each link takes three of the 9,000 arguments that bubblewrap accepts.
const MOST_TMP_ENTRIES = 2000;

interface Plan {
  rules: Rule[];
  /** Folders that programs must find at their own path, even under /tmp. */
  landmarks: string[];
  /** Shown in place of a hidden file or socket. */
  emptyFile: string;
  /** A folder of /tmp that each sandbox gets afresh. */
  privateInTmp: string;
  searchPath: string[];
  cwd: string;
}

/** Bubblewrap's options, up to the command. */
export function bubblewrapOptions({ rules, landmarks, emptyFile, privateInTmp, searchPath, cwd }: Plan): string[] {
  const existing = ordered(rules.filter(({ path }) => existsSync(path)));
  const shown = existing.filter(({ allow }) => allow !== 'nothing').map(({ path }) => path);
  const tmp = writableTmp([...landmarks.map(realPath), ...shown], privateInTmp);
  const mounts = [...ISOLATION, ...emptiedRun(searchPath), ...tmp.mounts];
  const sealed: string[] = [];

  const outer: Rule[] = ['/run', privateInTmp].map((path) => ({ path, allow: 'nothing' }));
  outer.push(...KEPT_IN_RUN.map((path): Rule => ({ path, allow: 'read' })));
  for (const rule of [...existing, ...tmp.sessions]) {
    const { path, allow, standIn } = rule;
    if (allow === 'nothing' && outer.findLast((other) => isWithin(other.path, path))?.allow === 'nothing') continue;
    outer.push(rule);
    const place = tmp.placeOf(path);
    if (allow !== 'nothing') mounts.push(allow === 'write' ? '--bind' : '--ro-bind', path, place);
    else if (!entryAt(path)?.isDirectory()) mounts.push('--ro-bind', standIn?.file ?? emptyFile, place);
    else {
      mounts.push('--tmpfs', place);
      sealed.push('--remount-ro', place);
    }
  }
  return [...mounts, ...sealed, '--chdir', cwd];
}

function emptiedRun(searchPath: string[]) {
  const resolver = realPath('/etc/resolv.conf');
  const kept = [...KEPT_IN_RUN, ...(isWithin('/run', resolver) ? [resolver] : [])].filter(entryAt);
  // Version managers such as fnm put a link under /run on the PATH.
  const tools = [...new Set(searchPath)]
    .filter((path) => isWithin('/run', path) && !kept.some((folder) => isWithin(folder, path)))
    .flatMap((path) => (realPath(path) === path ? ['--ro-bind-try', path, path] : ['--symlink', realPath(path), path]));
  return ['--tmpfs', '/run', ...kept.flatMap((path) => ['--ro-bind-try', path, path]), ...tools];
}

/**
 * A /tmp of the process's own, in which the host's entries can still be read. Bubblewrap 0.8 has no overlays and
 * mounts are slow, so only the entries that hold `needed` paths are mounted; the rest are links to a read-only view.
 */
function writableTmp(needed: string[], privateInTmp: string) {
  const root = realPath('/tmp');
  const entries = readdirSync(root)
    .map((name) => join(root, name))
    .filter((path) => path !== privateInTmp);
  const sessions = entries
    .filter((path) => SESSION_FOLDER.test(basename(path)) && entryAt(path)?.isDirectory())
    .filter((path) => !needed.some((inner) => isWithin(path, inner)))
    .map((path): Rule => ({ path, allow: 'nothing' }));
  if (entries.length > MOST_TMP_ENTRIES || needed.includes(root))
    return { sessions, mounts: ['--tmpfs', privateInTmp], placeOf: (path: string) => path };

  const inView = (path: string) => HOST_TMP + path.slice(root.length);
  const mounted = entries.filter((path) => needed.some((inner) => isWithin(path, inner)));
  const mounts = ['--tmpfs', root, '--ro-bind', root, HOST_TMP, '--tmpfs', inView(privateInTmp)];
  for (const path of entries) {
    if (!mounted.includes(path)) mounts.push('--symlink', inView(path), path);
    else mounts.push('--ro-bind', path, path, ...(entryAt(path)?.isDirectory() ? ['--tmpfs', inView(path)] : []));
  }
  const isLinked = (path: string) =>
    isWithin(root, path) && ![privateInTmp, ...mounted].some((top) => isWithin(top, path));
  return { sessions, mounts, placeOf: (path: string) => (isLinked(path) ? inView(path) : path) };
}
