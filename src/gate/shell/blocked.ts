import { basename } from 'node:path';
import picomatch from 'picomatch';
import { commandsIn } from './commands.ts';

const BUILT_IN = [
  ...['git push', 'sudo', 'doas', 'su', 'mkfs*', 'shutdown', 'reboot'],
  ...['npm', 'pnpm', 'yarn', 'yarn npm', 'bun', 'cargo', 'poetry', 'uv', 'hatch', 'flit'].map(
    (one) => `${one} publish`,
  ),
  ...['npm unpublish', 'twine upload', 'gem push', 'docker push', 'mvn deploy'],
  ...['gh pr merge', 'gh release create', 'gh repo delete'],
];
/** Flags before a subcommand that take the next word as their value. */
const TAKES_VALUE = /^(?:-[CcwR]|--(?:git-dir|work-tree|namespace|prefix|workspace|filter|cwd|repo|registry))$/;
const EVERYTHING = /^(?:\/|~\/?|\$HOME\/?|\$\{HOME\}\/?)\*?$/;

const isLike = (pattern: string, word = '') =>
  pattern === word ||
  (word !== '' && pattern.includes('*') && picomatch.isMatch(word, pattern, { bash: true, dot: true }));

const operands = (args: string[]) =>
  args.filter((arg, at) => !/^[-+]/.test(arg) && !TAKES_VALUE.test(args[at - 1] ?? ''));

const hasFlag = (args: string[], flag: string) =>
  /^-[a-z]+$/i.test(flag) && !args.includes(flag)
    ? [...flag.slice(1)].every((letter) => args.some((arg) => /^-[a-z]+$/i.test(arg) && arg.includes(letter)))
    : args.some((arg) => arg === flag || arg.startsWith(`${flag}=`));

/** A rule matches a command with its program, its flags in any order, and its other words first. */
function matches([ruled = '', ...wanted]: string[], [program = '', ...args]: string[]) {
  const given = operands(args);
  return (
    isLike(basename(ruled), basename(program)) &&
    operands(wanted).every((word, at) => isLike(word, given[at])) &&
    wanted.filter((word) => word.startsWith('-')).every((flag) => hasFlag(args, flag))
  );
}

const removesEverything = ([program = '', ...args]: string[]) =>
  basename(program) === 'rm' &&
  ['-r', '-R', '--recursive'].some((flag) => hasFlag(args, flag)) &&
  args.some((arg) => EVERYTHING.test(arg));

const onlyLooks = (words: string[]) => words.includes('--dry-run') || words.includes('--help');

/** The blocked commands among those that an agent ran. `extra` adds to the built-in rules. */
export function blockedCommands(scripts: string[], extra: string[]) {
  const builtIn = BUILT_IN.map((rule) => rule.split(' '));
  const owners = extra.map((rule) => commandsIn(rule)[0] ?? rule.split(' '));
  return scripts
    .flatMap((script) => commandsIn(script))
    .flatMap((words) =>
      /^python[\d.]*$/.test(words[0] ?? '') && words[1] === '-m' ? [words, words.slice(2)] : [words],
    )
    .filter(
      (words) =>
        removesEverything(words) ||
        owners.some((rule) => matches(rule, words)) ||
        (!onlyLooks(words) && builtIn.some((rule) => matches(rule, words))),
    )
    .map((words) => words.join(' '));
}
