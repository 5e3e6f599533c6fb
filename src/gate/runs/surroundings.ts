import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Workshop } from '../../host/workspace/types.ts';
import { sha256 } from '../../kernel/digest.ts';
import { configDigest } from '../config-digest.ts';
import { PROBES_DIGEST } from '../probes/install.ts';

const MOST_READ_BYTES = 1024 * 1024;

function contentOf(path: string): unknown {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    const entries = readdirSync(path, { withFileTypes: true }).filter((entry) => !entry.isSymbolicLink());
    return Object.fromEntries(entries.map(({ name }) => [name, contentOf(join(path, name))]));
  }
  if (!stats?.isFile()) return null;
  return stats.size > MOST_READ_BYTES ? [stats.size, stats.ctimeMs] : sha256(readFileSync(path));
}

/** All that bears on a result besides the tree and the command. */
export const surroundings = ({ config, repository, protection }: Workshop) => [
  configDigest(config),
  PROBES_DIGEST,
  protection,
  config.env.map((name) => process.env[name] ?? null),
  config.copy.map((path) => contentOf(join(repository.root, path))),
];
