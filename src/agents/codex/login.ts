import { realpath, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { readInside } from '../../host/workspace/folders.ts';
import { lineReader } from '../events.ts';
import { uniqueName } from '../hand-over.ts';
import { readSettings } from '../program/home.ts';
import type { Renewal } from '../program/types.ts';

const MOST_LOGIN_BYTES = 1024 * 1024;

const token = v.pipe(v.string(), v.nonEmpty());
const readRenewed = lineReader(
  v.object({
    tokens: v.object({ id_token: token, access_token: token, refresh_token: token, account_id: v.nullish(v.string()) }),
    last_refresh: v.string(),
  }),
);

async function replaceFile(path: string, text: string) {
  const partial = join(dirname(path), uniqueName('partial'));
  await writeFile(partial, text, { flag: 'wx', mode: 0o600 });
  await rename(partial, path);
}

/**
 * Codex renews a login by replacing its file, which in the owner's folder would take write access to their settings too.
 * So it gets a copy. A refresh token works only once, so each side's renewal is passed to the other at once.
 */
export async function shareLogin(ownersFile: string, home: string): Promise<Renewal> {
  const copy = join(home, 'auth.json');
  let shared = '';

  async function step() {
    const owners = await readSettings(ownersFile, String);
    // The agent can write around its home, so that may have become a link.
    if (owners === undefined || (await realpath(home)) !== home) return;
    if (owners !== shared) {
      await replaceFile(copy, owners);
      shared = owners;
      return;
    }
    const renewed = readRenewed((await readInside(home, copy, MOST_LOGIN_BYTES)) ?? '');
    const known = readRenewed(owners);
    if (!renewed || !known || renewed.tokens.account_id !== known.tokens.account_id) return;
    if (JSON.stringify(renewed) === JSON.stringify(known)) return;
    const merged = JSON.stringify({ ...JSON.parse(owners), ...renewed }, null, 2);
    await replaceFile(await realpath(ownersFile), merged);
    shared = merged;
  }

  await step();
  return { everyMs: 250, step };
}
