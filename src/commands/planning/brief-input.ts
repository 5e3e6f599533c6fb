import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import * as v from 'valibot';
import { MOST_BRIEF_BYTES } from '../../domain/briefs/model.ts';
import { entryAt, isWithin, realPath } from '../../host/git/paths.ts';
import { readUserFile } from '../../host/text-file.ts';
import { usageError } from '../../kernel/refusal.ts';
import type { Asset } from '../../planning/assets.ts';
import { briefFrom } from '../../planning/intake.ts';
import type { Context } from '../../project/context.ts';
import { readablePath } from '../../project/readable-path.ts';
import type { InputOf } from '../command.ts';
import { described, optionalText, texts } from '../inputs.ts';

const IMAGE = /!\[[^\]\n]{0,500}\]\(<?([^()<>\n]{1,500}?\.(?:png|jpe?g|gif|webp|svg))[>\s)]/gi;

export const briefInput = {
  brief: v.optional(described('What you want, in your own words; - reads it from standard input.', v.string())),
  file: optionalText(`A UTF-8 file that holds the brief, of at most ${MOST_BRIEF_BYTES / 1024} KiB.`),
  asset: texts('A file that goes with it. Images that a --file shows from its own folder are taken by themselves.'),
};

/** Only from the brief's own folder, so that a brief written by someone else cannot fetch in other files. */
function imagesShownIn(text: string, file: string): Asset[] {
  const folder = dirname(realPath(file));
  const names = new Set([...text.matchAll(IMAGE)].map(([, name = '']) => name));
  return [...names]
    .map((name) => ({ name, path: resolve(folder, name.replaceAll('%20', ' ')) }))
    .filter(({ path }) => existsSync(path) && entryAt(path)?.isFile() && isWithin(folder, realPath(path)));
}

async function textOf({ brief, file }: InputOf<typeof briefInput>, context: Context) {
  const { readInput, cwd } = context.session;
  if ((brief === undefined) === (file === undefined))
    throw usageError('Give the brief in one way: as text in quotes, with --file, or as - for standard input.', [
      context.commandLine({ brief: '<what you want>', file: undefined }),
    ]);
  if ((brief ?? file) === '-') {
    if (!readInput) throw usageError('There is no standard input here. Give the brief as text.');
    return { given: briefFrom(await readInput(MOST_BRIEF_BYTES)), shown: [] };
  }
  if (file) {
    const path = await readablePath(context, file);
    const given = briefFrom(readUserFile(path, MOST_BRIEF_BYTES), basename(file));
    return { given, shown: imagesShownIn(given.text, path) };
  }
  if (brief && /^\S+\.\w+$/.test(brief) && (/\.(?:md|txt)$/i.test(brief) || existsSync(resolve(cwd, brief))))
    throw usageError(`"${brief}" is the name of a file, not a brief.`, [
      context.commandLine({ brief: undefined, file: brief }),
    ]);
  return { given: briefFrom(Buffer.from(brief ?? '')), shown: [] };
}

/** Reads and checks the brief that a command was given. It records nothing. */
export async function readBrief(input: InputOf<typeof briefInput>, context: Context) {
  const { given, shown } = await textOf(input, context);
  const named = await Promise.all(
    input.asset.map(async (name) => ({ name: basename(name), path: await readablePath(context, name) })),
  );
  if (new Set(named.map(({ name }) => name)).size < named.length)
    throw usageError('Two assets have the same file name. Rename one.');
  return { given, assets: [...shown, ...named] };
}
