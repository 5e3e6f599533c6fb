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
  /^[\s#*_\d.)]*(?:explicit(?:ly)? )?(?:non[-‑ ]?goals?|out[- ]of[- ]scope|not in scope|won['’]?t do)[*_ ]*(?::|$)/im;
// Only the blocks are wanted, and what is inside them is slow to parse in odd texts. Pasted text is often indented.
const BLOCKS_ONLY = {
  disable: {
    null: ['attention', 'labelStartImage', 'labelStartLink', 'labelEnd', 'codeText', 'htmlText', 'codeIndented'],
  },
};

const spanOf = ({ position }: Node): Span => ({ start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 });

function leavesOf(root: Node) {
  const leaves: Node[] = [];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node.type === 'list' || node.type === 'listItem' || node.type === 'blockquote')
      for (const child of node.children.toReversed()) stack.push(child);
    else if (node.type !== 'thematicBreak' && node.type !== 'definition') leaves.push(node);
  }
  return leaves;
}

/** A table is one paragraph to CommonMark. Its head is a heading of sorts. */
function rowsOf(text: string, { start, end }: Span): Block[] {
  const lines = [...text.slice(start, end).matchAll(/.+/g)];
  if (!/^(?=.*\|)[\s|:-]+$/.test(lines[1]?.[0] ?? '')) return [{ kind: 'prose', start, end }];
  return lines.map(({ 0: row, index }, number) => ({
    kind: number < 2 ? 'heading' : 'prose',
    start: start + index,
    end: start + index + row.length,
  }));
}

/** The blocks of a brief, in order. */
export function blocksOf(brief: string): Block[] {
  const text = brief.replace(FRONT_MATTER, (matter) => '\n'.repeat(matter.length));
  const nodes = fromMarkdown(text, { extensions: [BLOCKS_ONLY] }).children;
  const firstLine = (node: Node) => text.slice(spanOf(node).start, spanOf(node).end).split('\n', 1)[0] ?? '';
  const labelsNonGoals = (node?: Node) => node?.type === 'paragraph' && NON_GOALS.test(firstLine(node));
  let nonGoalsDepth = 0;
  return nodes.flatMap((node, index) => {
    if (node.type === 'heading' && (nonGoalsDepth === 0 || node.depth <= nonGoalsDepth))
      nonGoalsDepth = NON_GOALS.test(firstLine(node)) ? node.depth : 0;
    const before = nodes[index - 1];
    const listsNonGoals =
      node.type === 'list' && before && labelsNonGoals(before) && !/:[*_ ]*[^*_ ]/.test(firstLine(before));
    const after = nodes[index + 1];
    return leavesOf(node).flatMap((leaf): Block[] => {
      const span = spanOf(leaf);
      if (nonGoalsDepth > 0 || listsNonGoals) return [{ kind: 'non-goal', ...span }];
      if (leaf.type === 'code' || text.startsWith('<!--', span.start)) return [{ kind: 'example', ...span }];
      if (labelsNonGoals(leaf)) {
        // The lines after it may be about something else.
        const end = span.start + firstLine(leaf).length;
        return [
          { kind: 'non-goal', start: span.start, end },
          { kind: 'prose', start: end, end: span.end },
        ];
      }
      if (leaf.type !== 'heading') return rowsOf(text, span);
      // A heading with nothing under it is all that is said on its subject.
      const hasBody = after && (after.type !== 'heading' || after.depth > leaf.depth);
      return [{ kind: hasBody ? 'heading' : 'prose', ...span }];
    });
  });
}
