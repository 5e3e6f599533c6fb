// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the purpose
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Spells out the characters that would move a cursor, set a colour or reverse the text. */
export const printable = (text: string) =>
  text.replaceAll('\r\n', '\n').replace(CONTROL, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const clip = (text: string, length: number) =>
  text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;

export const lastPart = (text: string, length: number) =>
  text.length <= length ? text : `…${text.slice(1 - length).toWellFormed()}`;

export const oneLine = (text: string, length = 100) => clip(text.trim().replace(/\s+/g, ' '), length);

export const indent = (text: string, by = '  ') => text.replace(/^(?=.)/gm, by);

export const count = (n: number, one: string, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;

/** One word of a POSIX shell command, so that a hint can be pasted whatever it holds. */
export const shellWord = (word: string) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** A Markdown code block that its content cannot close. */
export function fenced(text: string, language = '') {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** Fills each `{{name}}` in one pass, so that a value which holds a placeholder stays text. */
export const fillTemplate = (template: string, values: Record<string, string>) =>
  template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    const value = values[name];
    if (value === undefined) throw new Error(`The template needs a value for "${name}".`);
    return value;
  });
