import type { TreeEntry } from './objects.ts';
import { asRecords, type GitOptions, git } from './run.ts';
import type { Repository } from './types.ts';

// The owner's settings for their own index would make this one partial, stale or spread over their git directory.
const CONFIG = {
  'core.sparseCheckout': 'false',
  'index.sparse': 'false',
  'core.splitIndex': 'false',
  'core.untrackedCache': 'false',
  'core.ignoreStat': 'false',
  'core.trustctime': 'true',
  'core.checkStat': 'default',
  'core.safecrlf': 'false',
};

export type IndexGit = ReturnType<typeof privateIndex>;

/** Git on the owner's objects and config, with an index file that is not the owner's. */
export function privateIndex(repository: Repository, file: string, options: GitOptions = {}) {
  const env = { ...options.env, GIT_INDEX_FILE: file };
  const config = { ...CONFIG, ...options.config };
  const run = (args: string[], input?: string) => git(repository, args, { ...options, env, config, input });
  return {
    run,
    async remove(paths: string[]) {
      if (paths.length > 0) await run(['update-index', '--force-remove', '-z', '--stdin'], asRecords(paths));
    },
    /** An entry replaces the file or folder that is in its way. */
    async put(entries: TreeEntry[]) {
      const lines = entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}`);
      if (lines.length > 0) await run(['update-index', '-z', '--index-info'], asRecords(lines));
    },
    writeTree: async () => (await run(['write-tree'])).trim(),
  };
}
