import { sha256 } from '../../kernel/digest.ts';

/** The same for two texts that differ only in case, spacing or the punctuation around their words. */
export function digestOfWords(text: string) {
  const words = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .split(/[\s.,;:!?"'`*_()‘’“”。、–—-]+/);
  return sha256(words.filter(Boolean).join(' ')).slice(0, 16);
}
