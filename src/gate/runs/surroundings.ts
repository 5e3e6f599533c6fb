import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { git, records } from '../../host/git/run.ts';
import type { Workshop } from '../../host/workspace/types.ts';
import { sha256 } from '../../kernel/digest.ts';
import { configDigest } from '../config-digest.ts';
import { PROBES_DIGEST } from '../probes/install.ts';

const MOST_READ_BYTES = 1024 * 1024;

async function copiedContents({ config, repository }: Workshop) {
  if (config.copy.length === 0) return [];
  const args = ['ls-files', '-z', '--others', '--', ...config.copy.map((pattern) => `:(glob)${pattern}`)];
  return records(await git(repository, args, { env: { GIT_LITERAL_PATHSPECS: '0' } })).map((path) => {
    const file = join(repository.root, path);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return [path];
    return [path, stats.size > MOST_READ_BYTES ? `${stats.size} ${stats.ctimeMs}` : sha256(readFileSync(file))];
  });
}

/** All that bears on a result besides the tree and the command. */
export const surroundings = async (workshop: Workshop) => [
  configDigest(workshop.config),
  PROBES_DIGEST,
  workshop.protection,
  workshop.config.env.map((name) => process.env[name] ?? null),
  await copiedContents(workshop),
];
