import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { git, records } from '../host/git/run.ts';
import { Refusal } from '../kernel/refusal.ts';
import type { Context } from './context.ts';

/**
 * The file that a caller means. On the command line Muster can read only what its caller can. Through any other surface
 * it can read more, so there it keeps to the repository's files that git does not ignore.
 */
export async function readablePath({ session, location }: Context, typed: string) {
  const path = resolve(session.cwd, typed);
  if (session.writer.via === 'cli') return path;
  const real = existsSync(path) && realpathSync.native(path);
  const name = real && relative(realpathSync.native(location.here.root), real);
  if (real && name && !/^\.\.(\/|$)/.test(name)) {
    const listed = await git(location.here, [
      'ls-files',
      '-z',
      '--cached',
      '--others',
      '--exclude-standard',
      '--',
      name,
    ]);
    if (records(listed).includes(name)) return real;
  }
  throw new Refusal(
    'outside-repository',
    `${typed} is not one of the repository's files. For this caller Muster reads no others, and none that git ignores.`,
    ['git ls-files'],
  );
}
