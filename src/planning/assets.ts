import { copyFileSync, existsSync, mkdtempSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { Brief } from '../domain/briefs/model.ts';
import { assetAttached } from '../domain/briefs/text-events.ts';
import type { View } from '../ledger/rules.ts';
import type { Context } from '../project/context.ts';
import { storeFile } from '../project/store.ts';
import { storedFile } from '../project/store-paths.ts';
import { asJson, section } from './briefing.ts';

export interface Asset {
  /** As the brief, or its author, names it. */
  name: string;
  path: string;
}

/** Stores the files, and gives what records them on a brief. */
export async function storeAssets(context: Context, assets: Asset[]) {
  const stored: Brief['assets'] = [];
  for (const { name, path } of assets) stored.push({ name, ...(await storeFile(context.ledger.dir, path)) });
  return (id: string, view: View) =>
    stored
      .filter(
        ({ name, digest }) => !view.get<Brief>(id)?.assets.some((has) => has.name === name && has.digest === digest),
      )
      .map((asset) => assetAttached(id, asset));
}

/** Copies a brief's assets into a throwaway checkout, where every agent program can read, and tells the prompt of them. */
export function layOutAssets({ assets }: Brief, { ledger, session }: Context, checkout: string) {
  if (assets.length === 0) return '';
  const folder = mkdtempSync(join(checkout, 'brief-assets-'));
  const listed = assets.map(({ name, digest }, index) => {
    const copy = join(folder, `${index + 1}-${basename(name)}`);
    const stored = storedFile(ledger.dir, digest);
    if (!existsSync(stored)) {
      session.say(
        `The agent will not see ${name}: sync carries no files. To bring it here: muster artifact add <that file>`,
      );
      return { name, missing: 'It is not on this machine.' };
    }
    copyFileSync(stored, copy);
    return { name, path: relative(checkout, copy) };
  });
  const note = 'They are not part of the repository, and builders will not have them: put what they need in words.';
  return `\n\n${section('Files that came with the brief', `${note}\n\n${asJson(listed)}`)}\n`;
}
