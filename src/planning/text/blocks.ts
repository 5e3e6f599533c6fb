import { fromMarkdown } from 'mdast-util-from-markdown';

export interface Span {
  start: number;
  end: number;
}

/** A paragraph, list item or table row, by what it can be to a plan. */
export interface Block extends Span {
  kind: 'prose' | 'heading' | 'example' | 'non-goal';
}

type Node = ReturnType<typeof fromMarkdown>['children'][number];

export const FRONT_MATTER = /^\s*---[ \t]*\n(?=[\w-]+:)[\s\S]*?\n---[ \t]*(?:\n|$)/;
const NON_GOALS =
  /^[ \t#*_\d.)]{0,20}(?:explicit(?:ly)? )?(?:non[-‑ ]?goals?|out[- ]of[- ]scope|not in scope|won['’]?t do)(?: \([^)\n]*\)| for [\w. ]{1,20})?[*_ #]*(?::[*_ ]*|$)/im;
const ANOTHER_LABEL = /\n[ \t*_]*[\p{L} -]{1,40}[*_]*:/u;
// The parser's time grows with the square of the depth, so what is nested deeper than anyone writes is made plain text.
const TOO_DEEP = /^((?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t]))){8}[ \t]*)\S/gm;
// Only the blocks are wanted, and what is inside them is slow to parse in odd texts. Pasted text is often indented.
const BLOCKS_ONLY = {
  disable: {
    null: ['attention', 'labelStartImage', 'labelStartLink', 'labelEnd', 'codeText', 'htmlText', 'codeIndented'],
  },
};

const spanOf = ({ position }: Node): Span => ({ start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 });

/** Each node that holds text, with the node that follows it at its level. */
function leavesOf(roots: Node[]) {
  const lastFirst = (nodes: Node[]) => nodes.map((node, index) => ({ node, next: nodes.at(index + 1) })).reverse();
  const leaves: ReturnType<typeof lastFirst> = [];
  const stack = lastFirst(roots);
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { node } = top;
    if (node.type === 'list' || node.type === 'listItem' || node.type === 'blockquote')
      for (const child of lastFirst(node.children)) stack.push(child);
    else if (node.type !== 'thematicBreak' && node.type !== 'definition') leaves.push(top);
  }
  return leaves;
}

/** What a label such as "Non-goals:" rules out: the rest of its line, else the lines or the list under it. */
function ruledOutBy(paragraph: string, start: number, next: Node | undefined): Span | undefined {
  const label = NON_GOALS.exec(paragraph);
  if (!label) return undefined;
  const rest = paragraph.slice(label.index + label[0].length);
  const stop = rest.search(rest.startsWith('\n') ? ANOTHER_LABEL : /\n/);
  const end = start + paragraph.length - (stop < 0 ? 0 : rest.length - stop);
  return { start: start + label.index, end: !rest && next?.type === 'list' ? spanOf(next).end : end };
}

/** A table is one paragraph to CommonMark. Its head is a heading of sorts. */
function rowsOf(text: string, { start, end }: Span): Block[] {
  const lines = [...text.slice(start, end).matchAll(/.+/g)];
  if (!/^(?=.*\|)[\s>|:-]+$/.test(lines[1]?.[0] ?? '')) return [{ kind: 'prose', start, end }];
  return lines.map(({ 0: row, index }, number) => ({
    kind: number < 2 ? 'heading' : 'prose',
    start: start + index,
    end: start + index + row.length,
  }));
}

/** The blocks of a brief, in order. */
export function blocksOf(brief: string): Block[] {
  const text = brief.replace(FRONT_MATTER, (matter) => '\n'.repeat(matter.length)).replace(TOO_DEEP, '$1x');
  let nonGoalsDepth = 0;
  let ruledOutUntil = 0;
  return leavesOf(fromMarkdown(text, { extensions: [BLOCKS_ONLY] }).children).flatMap(({ node, next }): Block[] => {
    const { start, end } = spanOf(node);
    const own = text.slice(start, end);
    if (node.type === 'heading' && (nonGoalsDepth === 0 || node.depth <= nonGoalsDepth))
      nonGoalsDepth = NON_GOALS.test(own) ? node.depth : 0;
    if (nonGoalsDepth > 0 || start < ruledOutUntil) return [{ kind: 'non-goal', start, end }];
    if (node.type === 'code' || /^<!--[\s\S]*-->$/.test(own)) return [{ kind: 'example', start, end }];
    if (node.type === 'heading') {
      // A heading with nothing under it is all that is said on its subject.
      const hasBody = next && (next.type !== 'heading' || next.depth > node.depth);
      return [{ kind: hasBody ? 'heading' : 'prose', start, end }];
    }
    const ruledOut = ruledOutBy(own, start, next);
    if (!ruledOut) return rowsOf(text, { start, end });
    ruledOutUntil = ruledOut.end;
    const parts: Block[] = [
      { kind: 'prose', start, end: ruledOut.start },
      { kind: 'non-goal', ...ruledOut },
      { kind: 'prose', start: ruledOut.end, end },
    ];
    return parts.filter((part) => part.start < part.end);
  });
}
