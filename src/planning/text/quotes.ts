import type { Span } from './blocks.ts';

// What a quote may differ in: the marks that begin a line, where a link leads, spacing, and Markdown's punctuation.
const LINE_MARKS = /^[ \t>]*(?:(?:[-+*•]|\d{1,9}[.)])[ \t]+)?(?:\[[ xX]\][ \t])?/gm;
const INLINE_MARKS = /\]\([^()\s]{0,2000}\)|[*_~`|#\\[\]\u00ad\u200b]/g;
const CHARACTER = /[^\s\p{M}]\p{M}*/gu;
const PLAIN: Record<string, string> = { '‘': "'", '’': "'", '“': '"', '”': '"', '–': '-', '—': '-', '‐': '-' };
const INSIDE_A_WORD = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]{2}$/u;

const blank = (marks: string) => ' '.repeat(marks.length);
export const withoutMarks = (text: string) => text.replace(LINE_MARKS, blank).replace(INLINE_MARKS, blank);

/** The characters that count, and for each of them the span that it came from. */
function essenceOf(unmarked: string) {
  let essence = '';
  const spans: Span[] = [];
  for (const { 0: character, index } of unmarked.matchAll(CHARACTER)) {
    const plain = character.normalize('NFKC').toLowerCase();
    essence += PLAIN[plain] ?? plain;
    while (spans.length < essence.length) spans.push({ start: index, end: index + character.length });
  }
  return { essence, spans };
}

function finderIn(text: string, unmark: (text: string) => string) {
  const { essence, spans } = essenceOf(unmark(text));
  const splitsWord = (at: number) => at > 0 && INSIDE_A_WORD.test(text.slice(at - 1, at + 1));
  return (quote: string) => {
    const wanted = essenceOf(unmark(quote)).essence.replace(/[.,;:]$/, '');
    const found: Span[] = [];
    if (!/[\p{L}\p{N}\p{So}]/u.test(wanted)) return found;
    for (let at = essence.indexOf(wanted); at >= 0; at = essence.indexOf(wanted, at + wanted.length)) {
      const span = { start: spans[at]?.start ?? 0, end: spans[at + wanted.length - 1]?.end ?? 0 };
      if (!splitsWord(span.start) && !splitsWord(span.end)) found.push(span);
    }
    return found;
  };
}

/** Finds where a quote stands in `text`, whatever its wrapping, emphasis, case and style of quotation marks. */
export function quoteFinder(text: string) {
  const find = finderIn(text, withoutMarks);
  // Wrapping can bring a dash or a number to the start of a line, where it looks like a list's mark.
  const findWithLineMarks = finderIn(text, (marked) => marked.replace(INLINE_MARKS, blank));
  return (quote: string) => {
    const found = find(quote);
    return found.length > 0 ? found : findWithLineMarks(quote);
  };
}
