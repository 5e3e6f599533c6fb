// Edits JSON as text, so that its layout and comments stay as the user wrote them.

export type Path = (string | number)[];

interface Node {
  /** For a member of an object, where its key begins. */
  start: number;
  /** Where its value begins. */
  open: number;
  end: number;
  children: [key: string | number, node: Node][];
}

const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*")|\/\/[^\r\n]*|\/\*[\s\S]*?\*\//g;
const STRING_OR_LAST_COMMA = /("(?:[^"\\\n]|\\.)*")|,(?=\s*[}\]])/g;
const TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\]]|[^\s{}[\],:"]+/g;

const blank = (text: string, pattern: RegExp) =>
  text.replace(pattern, (match, string) => string ?? ' '.repeat(match.length));
const uncommented = (text: string) => blank(text, STRING_OR_COMMENT);

/** Takes comments and trailing commas. Throws on anything else that is not JSON. */
export const parseLoosely = (text: string): unknown => JSON.parse(blank(uncommented(text), STRING_OR_LAST_COMMA));

export const valueAt = (text: string, path: Path) =>
  path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], parseLoosely(text));

function nodeAt(text: string, path: Path) {
  const tokens = uncommented(text).matchAll(TOKEN);
  const next = () => tokens.next().value as RegExpExecArray;
  function read({ 0: token, index }: RegExpExecArray, start = index): Node {
    const children: Node['children'] = [];
    if (token !== '{' && token !== '[') return { start, open: index, end: index + token.length, children };
    let item = next();
    for (; item[0] !== '}' && item[0] !== ']'; item = next())
      children.push(token === '{' ? [JSON.parse(item[0]), read(next(), item.index)] : [children.length, read(item)]);
    return { start, open: index, end: item.index + 1, children };
  }
  const childAt = (node: Node, key: string | number) => node.children.findLast(([name]) => name === key)?.[1] as Node;
  return path.reduce(childAt, read(next()));
}

const indentAt = (text: string, position: number) =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', position) + 1))?.[0] ?? '';

/** Adds a member to the object at `path`, or without a key an item to the array there. */
export function append(text: string, path: Path, key: string | undefined, value: unknown, eol: string) {
  const { open, end, children } = nodeAt(text, path);
  const last = children.at(-1)?.[1];
  const inline =
    !text
      .slice(last ? open : 0, last?.start)
      .trimEnd()
      .includes('\n') &&
    !text.slice(open, end).includes('\n') &&
    (!!last || path.length > 0);
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = indentAt(text, open);
  const lineBreak = inline
    ? ''
    : eol + (last && text.slice(open, last.start).includes('\n') ? indentAt(text, last.start) : outer + step);
  const json = JSON.stringify(value, null, inline ? '' : step).replaceAll('\n', lineBreak);
  const entry = lineBreak + (key === undefined ? json : `${JSON.stringify(key)}: ${json}`);

  const tail = text.slice(0, end - 1).trimEnd().length;
  if (!last) return text.slice(0, tail) + entry + (inline ? '' : eol + outer) + text.slice(end - 1);
  if (uncommented(text).slice(last.end, end).includes(',')) return `${text.slice(0, tail)}${entry},${text.slice(tail)}`;
  return `${text.slice(0, last.end)},${text.slice(last.end, tail)}${entry}${text.slice(tail)}`;
}

/** Takes out what is at `path`, with its comma. */
export function drop(text: string, path: Path) {
  const { start, end } = nodeAt(text, path);
  const code = uncommented(text);
  const from = text.slice(0, start).trimEnd().length;
  // A line comment before it must keep the line break that ends it.
  const gap =
    code.slice(0, from) !== text.slice(0, from) && !/^\s*,?[ \t]*\r?\n/.test(text.slice(end))
      ? text.slice(from, start)
      : '';
  const commaAfter = /^\s*,/.exec(code.slice(end))?.[0].length;
  if (commaAfter)
    return text.slice(0, from) + gap + text.slice(end, end + commaAfter - 1) + text.slice(end + commaAfter);
  const before = code.slice(0, start).trimEnd();
  const head = before.endsWith(',')
    ? text.slice(0, before.length - 1) + text.slice(before.length, from)
    : text.slice(0, from);
  return head + gap + text.slice(end);
}
