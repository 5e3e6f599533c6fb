import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { privateIndex } from '../../host/git/private-index.ts';
import type { Repository } from '../../host/git/types.ts';

/** The tree `onto` with these texts written into it. */
export async function treeWith(repository: Repository, onto: string, files: { path: string; text: string }[]) {
  const folder = mkdtempSync(join(tmpdir(), 'muster-stubs-'));
  try {
    const index = privateIndex(repository, join(folder, 'index'));
    const drafts = files.map(({ text }, at) => {
      writeFileSync(join(folder, `${at}`), text);
      return join(folder, `${at}`);
    });
    const [listing] = await Promise.all([
      index.run(['hash-object', '-w', '--no-filters', '--stdin-paths'], drafts.join('\n')),
      index.run(['read-tree', onto]),
    ]);
    const ids = listing.split('\n');
    await index.put(files.map(({ path }, at) => ({ path, mode: '100755', id: ids[at] ?? '' })));
    return await index.writeTree();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
