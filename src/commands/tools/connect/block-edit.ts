import type { Edit } from './edit.ts';

const BEGIN = 'muster:begin (managed by "muster connect"; edits inside are lost)';
const END = 'muster:end';

/** Lines between two marks, kept at the place where the user has them, or else added at the end. */
export function blockEdit(file: string, comment: (mark: string) => string, content: string): Edit {
  const [begin, end] = [comment(BEGIN), comment(END)];

  function split(text: string) {
    const lines = text.split(/(?<=\n)/);
    const marks = lines.flatMap((line, index) => ([begin, end].includes(line.trimEnd()) ? index : []));
    const [first, last] = marks;
    if (first === undefined) return undefined;
    if (last === undefined || marks.length > 2 || lines[first]?.trimEnd() !== begin || lines[last]?.trimEnd() !== end)
      throw new Error(
        `its marks for Muster's block do not pair up, on line ${marks.map((index) => index + 1).join(', ')}`,
      );
    return { before: lines.slice(0, first).join(''), after: lines.slice(last + 1).join('') };
  }

  return {
    file,
    add(text, eol) {
      const block = `${begin}\n${content.trim()}\n${end}\n`.replace(/\r?\n/g, eol);
      const gap = text && (text.endsWith('\n') ? eol : eol + eol);
      const { before, after } = split(text) ?? { before: text + gap, after: '' };
      return before + block + after;
    },
    remove(text) {
      const parts = split(text);
      if (!parts) return text;
      const needsGap = /^\S/.test(parts.after);
      return (needsGap ? parts.before : parts.before.replace(/(?<=\n)\r?\n$/, '')) + parts.after;
    },
  };
}
