export type Language = 'js' | 'python' | 'rust' | 'go';

const LANGUAGES: [Language, RegExp][] = [
  ['js', /(?<!\.d)\.[cm]?[jt]sx?$/],
  ['python', /\.py$/],
  ['rust', /\.rs$/],
  ['go', /\.go$/],
];

export const languageOf = (path: string) => LANGUAGES.find(([, pattern]) => pattern.test(path))?.[0];

// Strings are matched too, so that a comment sign inside one stays. Closing signs are optional, which keeps it linear.
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?`;
const SLASHED = new RegExp(String.raw`(${STRING}|\`[^\`]*\`)|(?<!\\)\/\/.*|(?<![\\\w*.])\/\*[^]*?(?:\*\/|$)`, 'g');
const HASHED = new RegExp(
  String.raw`^[ \t]*r?(?:"""[^]*?"""|'''[^]*?''')|("""[^]*?"""|'''[^]*?'''|${STRING})|#.*`,
  'gm',
);

/** Without comments, and in Python without docstrings. */
export function withoutComments(path: string, text: string) {
  const language = languageOf(path);
  return text.replace(language && language !== 'python' ? SLASHED : HASHED, (_, kept = '') => kept);
}

/** Code without its comments and layout. */
export const tokens = (path: string, text: string) =>
  withoutComments(path, text)
    .replace(/["`]/g, "'")
    .replace(/[\s;]+/g, '')
    .replace(/,(?=[}\])])/g, '');

/** From the brace at `start` to the one that closes it. */
export function blockAt(code: string, start: number) {
  const signs = /"(?:[^"\\]|\\[\s\S])*"|'[{}"]'|[{}]/g;
  signs.lastIndex = start;
  let depth = 0;
  for (const { 0: sign, index } of code.matchAll(signs)) {
    depth += sign === '{' ? 1 : sign === '}' ? -1 : 0;
    if (depth === 0) return code.slice(start, index + 1);
  }
  return code.slice(start);
}

/** Rust code split into its product and its `#[cfg(test)]` modules. */
export function splitRust(code: string) {
  const tests = [...code.matchAll(/^#\[cfg\(test\)\]\s*(?:pub )?mod \w+\s*(?=[{;])/gm)].map(({ 0: head, index }) =>
    code[index + head.length] === ';' ? `${head};` : head + blockAt(code, index + head.length),
  );
  return { product: tests.reduce((rest, module) => rest.replace(module, ''), code), tests };
}
