import { closest, distance } from 'fastest-levenshtein';

/** The known word that `typed` is probably a slip for. */
export function suggest(typed: string, known: string[]) {
  const word = typed.toLowerCase().slice(0, 100);
  const nearest = known.length > 0 ? closest(word, known) : undefined;
  if (nearest && distance(word, nearest) <= Math.max(2, word.length / 3)) return nearest;
  return known.find((candidate) => candidate.startsWith(word) || word.startsWith(candidate));
}
