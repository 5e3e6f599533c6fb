import { readable } from '../../domain/briefs/views.ts';
import { oneLine } from '../../kernel/text.ts';
import { blocksOf, type Span } from './blocks.ts';
import { quoteFinder, withoutMarks } from './quotes.ts';

const MOST_PASSAGES = 200;
// What is left of a block beside a quote is often only "and" or a full stop.
const LEAST_LETTERS_LEFT = 4;

export interface Passage extends Span {
  id: string;
  text: string;
}

/** A brief, ready to have quotes held against it. */
export function readingOf(brief: string) {
  const text = readable(brief);
  const blocks = blocksOf(text);
  const find = quoteFinder(text);
  const marked = (spans: Span[]) =>
    spans.reduce((marks, { start, end }) => marks.fill(1, start, end), new Uint8Array(text.length));
  const ofKind = (...kinds: string[]) => blocks.filter(({ kind }) => kinds.includes(kind));
  // A brief that is all code block, or that only looks like a non-goal, still asks for something.
  const asking = ofKind('prose').length > 0 ? ofKind('prose') : blocks;
  const own = marked([...asking, ...ofKind('heading')]);
  const ruledOut = marked(ofKind('non-goal'));
  const examples = marked(ofKind('example'));
  const touches = (marks: Uint8Array) => (span: Span) => marks.subarray(span.start, span.end).includes(1);

  /** Why these words cannot be a requirement of the brief. */
  function quoteFault(quote: string) {
    const found = find(quote);
    const said = `The quote "${oneLine(quote, 200)}"`;
    if (found.length === 0) return `${said} is not in the brief. Copy one unbroken stretch of it, word for word.`;
    if (found.some(touches(own))) return undefined;
    if (found.every(touches(ruledOut))) return `${said} is among the brief's non-goals, so it is not to be built.`;
    if (!found.every(touches(examples))) return undefined;
    return `${said} stands only in a code block or comment. If it is asked for, quote the words that ask for it.`;
  }

  /** The stretches of prose that none of `quotes` covers. Past a limit, neighbours are joined. */
  function unquoted(quotes: string[]): Passage[] {
    const covered = marked(quotes.flatMap(find));
    const unmarked = withoutMarks(text);
    const stretches = asking.flatMap((block) => {
      const least = touches(covered)(block) ? LEAST_LETTERS_LEFT : 1;
      return [...covered.subarray(block.start, block.end).join('').matchAll(/0+/g)]
        .map(({ 0: run, index }) => ({ start: block.start + index, end: block.start + index + run.length }))
        .filter(({ start, end }) => (unmarked.slice(start, end).match(/[\p{L}\p{N}]/gu)?.length ?? 0) >= least);
    });
    const size = Math.ceil(stretches.length / MOST_PASSAGES);
    return Array.from({ length: size && Math.ceil(stretches.length / size) }, (_, index) => {
      const joined = stretches.slice(index * size, (index + 1) * size);
      const words = joined.map(({ start, end }) => text.slice(start, end).replace(/^[\s.,;:*_`]+/, '')).join(' … ');
      return {
        id: `p${index + 1}`,
        text: oneLine(words, 1000),
        start: joined[0]?.start ?? 0,
        end: joined.at(-1)?.end ?? 0,
      };
    });
  }

  /** Those of `passages` that none of `quotes` reaches into. */
  function untouched(passages: Passage[], quotes: string[]) {
    const isTouched = touches(marked(quotes.flatMap(find)));
    return passages.filter((passage) => !isTouched(passage));
  }

  return { quoteFault, unquoted, untouched };
}

export type Reading = ReturnType<typeof readingOf>;
