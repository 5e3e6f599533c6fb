// Scripts with no spaces are matched by pairs of characters, and other words by their first letters, as a rough stem.
const TERM = /(?=([\u3040-\u30ff\u3400-\u9fff]{2}))|((?:(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{N}]){2,})/gu;
const STEM_LENGTH = 5;
const FILLER = new Set(
  'an and are as at be by for from in is it its no not of on or that the this to we with'.split(' '),
);

function termsOf(text: string) {
  const terms = new Set<string>();
  for (const [, pair, word = ''] of text.toLowerCase().matchAll(TERM))
    if (!FILLER.has(word)) terms.add(pair ?? word.replace(/(?<=...)s$/, '').slice(0, STEM_LENGTH));
  return terms;
}

/** Those that share the most, and the rarest, words with `topic` first. Equals keep their order. */
export function byRelevance<Item>(items: Item[], topic: string, textOf: (item: Item) => string) {
  const wanted = termsOf(topic);
  const matches = items.map((item) => ({ item, terms: [...termsOf(textOf(item))].filter((term) => wanted.has(term)) }));
  const holders = new Map<string, number>();
  for (const term of matches.flatMap(({ terms }) => terms)) holders.set(term, (holders.get(term) ?? 0) + 1);
  const weightOf = (term: string) => Math.log((items.length + 1) / (holders.get(term) ?? 1));
  return matches
    .map(({ item, terms }) => ({ item, score: terms.reduce((sum, term) => sum + weightOf(term), 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}
