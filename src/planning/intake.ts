import { BRIEF, BRIEFS, type Brief, isSettled, MOST_BRIEF_BYTES } from '../domain/briefs/model.ts';
import { briefAdded, briefRevised } from '../domain/briefs/text-events.ts';
import { readable } from '../domain/briefs/views.ts';
import { find } from '../domain/kind.ts';
import { decodeText, tooLarge } from '../host/text-file.ts';
import { credentialIn } from '../kernel/credentials.ts';
import { sha256 } from '../kernel/digest.ts';
import { randomId } from '../kernel/ids.ts';
import { Refusal } from '../kernel/refusal.ts';
import { oneLine } from '../kernel/text.ts';
import type { Context } from '../project/context.ts';
import { type Asset, storeAssets } from './assets.ts';
import { FRONT_MATTER } from './text/blocks.ts';

export interface BriefText {
  title: string;
  text: string;
  source?: string;
}

function titleOf(text: string) {
  const stated = /^title:[ \t]*["']?(.*[^\s"'])/m.exec(FRONT_MATTER.exec(text)?.[0] ?? '')?.[1];
  const first = text
    .replace(FRONT_MATTER, '')
    .split('\n')
    .find((line) => /[\p{L}\p{N}]/u.test(line) && !/^\s*(?:<!--|```)/.test(line));
  return oneLine(stated ?? first?.replace(/^\s*#+\s+(?=\S)/, '') ?? text);
}

/** Refuses what cannot be a brief. The text that it gives encodes back to exactly these bytes. */
export function briefFrom(bytes: Uint8Array, source?: string): BriefText {
  const name = source ?? 'The brief';
  if (bytes.length > MOST_BRIEF_BYTES) throw tooLarge(name, MOST_BRIEF_BYTES);
  const words = readable(decodeText(bytes, name));
  if (!words.trim()) throw new Refusal('empty-brief', `${name} is empty.`, ['muster go "<what you want>"']);
  const credential = credentialIn(words);
  if (credential) {
    const line = words.split('\n').findIndex((each) => credentialIn(each)) + 1;
    throw new Refusal(
      'credential',
      `${name} holds what looks like ${credential}${line ? ` on line ${line}` : ''}. A brief is given to agents and shared through git: take it out, or name the variable that holds it.`,
    );
  }
  return { title: titleOf(words), text: Buffer.from(bytes).toString(), source };
}

/** Stores a brief and gives its id. The same text again, while that brief is unfinished, is that brief. */
export async function intake(context: Context, given: BriefText, assets: Asset[] = []) {
  const attach = await storeAssets(context, assets);
  let id = '';
  await context.write((state) => {
    const same = state.list<Brief>(BRIEFS.withDigest(sha256(given.text))).find((brief) => !isSettled(brief, state));
    id = same?.id ?? randomId(BRIEF.prefix);
    return [...(same ? [] : [briefAdded(id, given)]), ...attach(id, state)];
  });
  return id;
}

/** Records a new version, unless the text is the same. */
export async function revise(context: Context, id: string, given: BriefText, assets: Asset[] = []) {
  const attach = await storeAssets(context, assets);
  await context.write((state) => {
    const { text, version } = find(state, BRIEF, id);
    return [
      ...(text === given.text ? [] : [briefRevised(id, { ...given, version: version + 1 })]),
      ...attach(id, state),
    ];
  });
}
