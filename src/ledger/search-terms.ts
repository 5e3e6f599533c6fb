// These scripts put no spaces between words, so each character is indexed as one and matched as a phrase.
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]/g;

export const indexable = (text: string) => text.replace(UNSPACED, ' $& ').replaceAll('\0', ' ');

/** Quotes each word, so that nothing a user types is read as an FTS operator. */
export const searchTerms = (query: string) =>
  query
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => `"${indexable(word).replaceAll('"', '""')}"`);
