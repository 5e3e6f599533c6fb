import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config/schema.ts';
import { entryAt } from '../git/paths.ts';
import { endFamily } from '../process/family.ts';
import { removeFolders } from './folders.ts';
import { filesOf, layoutOf, type WorkshopName } from './layout.ts';
import { outsideGit } from './outside-git.ts';
import { snapshotOf, type WorkspaceRecord } from './snapshot.ts';

/** For a workshop whose process has died: ends what it left running, and saves what each labelled workspace holds. */
export async function abandonedWorkspaces(name: WorkshopName & { config?: Config }) {
  const { home, mark } = layoutOf(name);
  await endFamily({ mark });
  const saved: { label: string; head: string; tree: string }[] = [];
  if (!existsSync(home)) return saved;
  const outside = await outsideGit(name.repository, name.env ?? process.env);
  for (const folder of readdirSync(home).map((entry) => join(home, entry))) {
    const files = filesOf(name.repository, folder);
    // The record is written once a workspace is ready, so without one there was no work.
    if (!entryAt(files.record) || !entryAt(files.dir)?.isDirectory()) continue;
    const record: WorkspaceRecord = JSON.parse(readFileSync(files.record, 'utf8'));
    if (record.label !== undefined)
      saved.push({ label: record.label, head: record.head, tree: await snapshotOf(outside, folder, record) });
  }
  return saved;
}

export async function removeWorkshop(name: WorkshopName) {
  const { home, temps } = layoutOf(name);
  // Should this be cut short, what is left of the files must not be taken for work.
  if (existsSync(home))
    await removeFolders(...readdirSync(home).map((entry) => filesOf(name.repository, join(home, entry)).record));
  await removeFolders(home, temps);
}
