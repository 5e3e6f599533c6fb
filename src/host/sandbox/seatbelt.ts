import { ordered, type Rule } from './rules.ts';

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

const quoted = (path: string) => `"${path.replace(/["\\]/g, '\\$&')}"`;

// In a profile the last matching rule decides.
const BASE = `(version 1)
(allow default)
(deny file-write*)
(allow file-write* (literal "/dev/null") (literal "/dev/zero") (literal "/dev/ptmx") (literal "/dev/dtracehelper") (subpath "/dev/fd"))
(deny network-outbound (remote unix-socket (path-regex #"^/")))
(allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")) (remote unix-socket (path-regex #"^/private/tmp/(\\.s\\.PGSQL|mysql)")))
(deny signal)
(allow signal (target same-sandbox))
(deny appleevent-send lsopen job-creation)`;

const KEYCHAIN = '(deny mach-lookup (global-name "com.apple.SecurityServer") (global-name "com.apple.securityd.xpc"))';

function clauses({ path, allow }: Rule) {
  const below = `(subpath ${quoted(path)})`;
  const sockets = `network-outbound (remote unix-socket ${below})`;
  if (allow === 'write') return [`(allow file-read-data file-write* ${below})`, `(allow ${sockets})`];
  if (allow === 'read') return [`(allow file-read-data ${below})`, `(deny file-write* ${below})`];
  // Metadata stays readable, or no path could be resolved through a hidden folder to an open one inside it.
  return [`(deny file-read-data file-write* ${below})`, `(deny ${sockets})`];
}

/** `keychain` is for agents, which keep their login there. */
export function seatbeltProfile(rules: Rule[], { keychain }: { keychain: boolean }) {
  const inOrder = ordered(rules);
  const unmovable = inOrder
    .filter(({ path, allow }) => allow === 'write' && inOrder.some((inner) => inner.path.startsWith(`${path}/`)))
    .map(({ path }) => `(deny file-write-unlink (literal ${quoted(path)}))`);
  return [BASE, ...(keychain ? [] : [KEYCHAIN]), ...inOrder.flatMap(clauses), ...unmovable].join('\n');
}
