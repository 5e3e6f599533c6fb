import { sha256 } from '../../kernel/digest.ts';
import { Refusal } from '../../kernel/refusal.ts';

/** Stands for the words that the owner was shown. */
export const digestOfShown = (...words: (string | undefined)[]) => sha256(words.join('\0'));

export const changedSinceShown = (id: string, hint = 'muster inbox') =>
  new Refusal('changed-since-shown', `${id} has changed since it was shown.`, [hint]);
