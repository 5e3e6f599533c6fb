import { basename, normalize } from 'node:path';
import { commandsIn } from './commands.ts';

const MANAGERS = /^(?:npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|npm-run-all2?|concurrently)$/;
const INTERPRETERS = /^(?:(?:ba|z|da)?sh|node|tsx|ts-node|python[\d.]*|ruby|perl|source|\.)$/;

const namedBy = (word: string, script: string) => {
  const name = word.replace(/^npm:/, '').replace(/^t$/, 'test');
  return name.includes('*') ? script.startsWith(name.slice(0, name.indexOf('*'))) : script === name;
};

/** Follows commands through a package's scripts: the scripts that they reach, and every command that then runs. */
export function reachOf(texts: string[], scripts: Record<string, string>) {
  const reached = new Set<string>();
  const queue = texts.flatMap((text) => commandsIn(text));
  const commands: string[][] = [];
  for (const words of queue) {
    const [program = '', ...args] = words;
    const delegates = MANAGERS.test(basename(program)) || (program === 'node' && args.includes('--run'));
    const named = delegates ? Object.keys(scripts).filter((name) => args.some((arg) => namedBy(arg, name))) : [];
    if (named.length === 0) commands.push(words);
    for (const name of named.flatMap((one) => [`pre${one}`, one, `post${one}`])) {
      if (!reached.has(name)) queue.push(...commandsIn(scripts[name] ?? ''));
      reached.add(name);
    }
  }
  return { scripts: reached, commands };
}

/** The files that commands name as their program, or hand to an interpreter. */
export const programFiles = (commands: string[][]) =>
  commands.flatMap(([program = '', ...args]) =>
    (INTERPRETERS.test(basename(program)) ? args : [program]).map((word) => normalize(word.replace(/^--\w+=/, ''))),
  );
