import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Workspace } from '../host/workspace/types.ts';

/** Calls share a temp folder, so a name is never used twice: nothing stale is read, and no planted link is followed. */
export const uniqueName = (name: string) => `muster-${randomUUID().slice(0, 13)}-${name}`;

/** Puts a JSON file where the agent can read it, and gives its path. */
export async function handOver(workspace: Workspace, name: string, content: object) {
  const path = join(workspace.temp, uniqueName(name));
  await writeFile(path, JSON.stringify(content, null, 2), { flag: 'wx', mode: 0o600 });
  return path;
}
