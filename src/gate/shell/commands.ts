import { basename } from 'node:path';

const MOST_DEPTH = 12;
const HEREDOC = /^<<(?!<)-?[ \t]*(?:'([^']*)'|"([^"]*)"|(\\?[^\s;&|<>()]+))/;
const REDIRECT = /^(?:<<<|&?>>?[&|]?|<[&>]?)/;
const SHELLS = /^(?:ba|z|da|k)?sh$/;
const KEYWORDS = /^(?:[!{}]|if|then|elif|else|fi|while|until|do|done|\w+\+?=.*)$/s;
/** Programs that run the rest of their line, with those of their flags that take a value. */
const WRAPPERS: Record<string, RegExp> = {
  builtin: /^$/,
  command: /^$/,
  'cross-env': /^$/,
  env: /^-[uC]$/,
  exec: /^-a$/,
  nice: /^-n$/,
  nohup: /^$/,
  npx: /^(?:-p|--package)$/,
  setsid: /^$/,
  stdbuf: /^-[ioe]$/,
  time: /^-[fo]$/,
  timeout: /^-[sk]$/,
  xargs: /^-[InPLdEsa]$/,
};

/** Splits shell text into the words of each command. No library does this with heredocs and substitutions. */
function split(text: string, depth: number) {
  const commands: string[][] = [];
  let at = 0;

  function substitution(level: number) {
    if (level > MOST_DEPTH || !(text[at] === '`' || text.startsWith('$(', at))) return false;
    const closer = text[at] === '`' ? '`' : ')';
    at += closer === '`' ? 1 : 2;
    list(level + 1, closer);
    return true;
  }

  function word(level: number, closer?: string) {
    let value = '';
    let quoted = false;
    while (at < text.length && (quoted || !(/[\s;&|<>()]/.test(text.charAt(at)) || text[at] === closer))) {
      if (substitution(level)) {
        value += '$()';
        continue;
      }
      const char = text.charAt(at++);
      if (char === '"') quoted = !quoted;
      else if (char === '\\') value += text.charAt(at++).replace('\n', '');
      else if (char === "'" && !quoted) {
        const end = text.includes("'", at) ? text.indexOf("'", at) : text.length;
        value += text.slice(at, end);
        at = end + 1;
      } else value += char;
    }
    return value;
  }

  function heredoc(end: string, words: string[], expands: boolean, level: number) {
    const body: string[] = [];
    while (at < text.length) {
      const stop = text.includes('\n', at) ? text.indexOf('\n', at) : text.length;
      const line = text.slice(at, stop);
      at = stop + 1;
      if (line.trim() === end) break;
      body.push(line);
    }
    const [program = '', ...args] = words;
    const script = body.join('\n');
    if (SHELLS.test(basename(program)) && args.every((arg) => arg.startsWith('-'))) {
      commands.push(...commandsIn(script, level + 1));
    } else if (expands) {
      for (const [inner] of script.matchAll(/(?<!\\)\$\([^()]*\)/g)) commands.push(...commandsIn(inner, level + 1));
    }
  }

  function list(level: number, closer?: string) {
    let words: string[] = [];
    let open = 0;
    const pending: (() => void)[] = [];
    const finish = () => {
      commands.push(words);
      words = [];
    };
    while (at < text.length) {
      const char = text.charAt(at);
      const ahead = /[<>&]/.test(char) ? text.slice(at, at + 200) : '';
      const opened = HEREDOC.exec(ahead);
      const redirect = REDIRECT.exec(ahead);
      if (char === closer && (closer === '`' || open === 0)) {
        at++;
        break;
      }
      if (char === '#') at = text.includes('\n', at) ? text.indexOf('\n', at) : text.length;
      else if (text.startsWith('\\\n', at)) at += 2;
      else if (opened) {
        const [all, single, double, bare = ''] = opened;
        const reader = words;
        pending.push(() => heredoc(single ?? double ?? bare.replace('\\', ''), reader, /^\w/.test(bare), level));
        at += all.length;
      } else if (redirect) {
        if (/^\d$/.test(words.at(-1) ?? '') && /\d/.test(text.charAt(at - 1))) words.pop();
        for (at += redirect[0].length; text[at] === ' '; ) at++;
        word(level, closer);
      } else if (/[\s;&|()]/.test(char)) {
        at++;
        open += char === '(' ? 1 : char === ')' ? -1 : 0;
        if (/[\n;&|()]/.test(char)) finish();
        if (char === '\n') for (const read of pending.splice(0)) read();
      } else words.push(word(level, closer));
    }
    finish();
  }

  list(depth);
  return commands;
}

/** The commands that one really runs: without assignments and wrappers, and with the script of `sh -c` opened. */
function unwrap(all: string[], depth: number): string[][] {
  const start = all.findIndex((word) => word !== '' && !KEYWORDS.test(word));
  const [first, ...args] = start < 0 || depth > MOST_DEPTH ? [] : all.slice(start);
  if (first === undefined) return [];
  const program = basename(first);
  const takesValue = Object.hasOwn(WRAPPERS, program) ? WRAPPERS[program] : undefined;
  if (takesValue && !(program === 'command' && /^-[vV]$/.test(args[0] ?? ''))) {
    const rest = args.findIndex((arg, at) => !/^-|^[\d.]+[smhd]?$/.test(arg) && !takesValue.test(args[at - 1] ?? '-'));
    return rest < 0 ? [] : unwrap(args.slice(rest), depth + 1);
  }
  const flag = SHELLS.test(program) ? args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg)) : -1;
  if (flag >= 0) return commandsIn(args[flag + 1] ?? '', depth + 1);
  return program === 'eval' ? commandsIn(args.join(' '), depth + 1) : [[first, ...args]];
}

/** Every command that shell text would run, as its words. What is quoted, commented or in a heredoc is not one. */
export const commandsIn = (text: string, depth = 0): string[][] =>
  depth > MOST_DEPTH ? [] : split(text, depth).flatMap((words) => unwrap(words, depth));
