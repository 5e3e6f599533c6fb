import type { Command } from '../../commands/command.ts';
import { type Flag, flagsOf } from '../../commands/flags.ts';
import { usageError } from '../../kernel/refusal.ts';

// A word with a space in its name is prose that begins with a dash, such as a list item.
const FLAG = /^(?:--([a-z][\w-]*)(?:=([\s\S]*))?|-([a-zA-Z])(\d*))$/;

export interface Parsed {
  input: Record<string, unknown>;
  help: boolean;
}

async function unknownFlag(name: string, typed: string, flags: Flag[]) {
  const { suggest } = await import('../../kernel/suggest.ts');
  const meant = suggest(
    typed.replace(/^-+|=.*/gs, ''),
    flags.filter((flag) => !flag.positional).map((flag) => flag.name),
  );
  const advice = meant ? `Did you mean --${meant}?` : 'If it is text, put -- before it.';
  return usageError(`muster ${name} has no ${typed}. ${advice}`, [`muster ${name} --help`]);
}

/** Unlike `util.parseArgs`, this takes text that begins with a dash as text, wherever that is the only reading. */
export async function parseArguments(name: string, command: Command, args: string[]): Promise<Parsed> {
  const flags = flagsOf(command);
  const parsed: Parsed = { input: {}, help: false };
  const wrong = (message: string) => usageError(message, [`muster ${name} --help`]);
  function set({ key, type, name }: Flag, value: string) {
    const earlier = parsed.input[key];
    if (type === 'list') parsed.input[key] = [...((earlier as string[] | undefined) ?? []), value];
    else if (earlier !== undefined) throw wrong(`--${name} can be given only once.`);
    else parsed.input[key] = type === 'number' && value.trim() !== '' ? Number(value) : value;
  }

  const words: string[] = [];
  const rest = args.values();
  for (const arg of rest) {
    const [isFlag, long, attached, letter = '', digits] = FLAG.exec(arg) ?? [];
    if (arg === '--') words.push(...rest);
    else if (!isFlag) words.push(arg);
    else if (arg === '--json') continue;
    else if (arg === '--help' || arg === '-h') parsed.help = true;
    else {
      const negated = flags.find((flag) => flag.type === 'boolean' && long === `no-${flag.name}`);
      const flag = negated ?? flags.find((flag) => flag.name === long || flag.key === command.short?.[letter]);
      if (!flag) throw await unknownFlag(name, arg, flags);
      if (flag.type === 'boolean') {
        if (attached !== undefined) throw wrong(`--${flag.name} takes no value.`);
        parsed.input[flag.key] = !negated;
        continue;
      }
      const value = attached ?? (digits || rest.next().value);
      const forgotten =
        attached === undefined && ['json', ...flags.map(({ name }) => name)].some((known) => value === `--${known}`);
      if (value === undefined || forgotten) throw wrong(`--${flag.name} needs a value.`);
      set(flag, value);
    }
  }

  const positionals = (command.positionals ?? []).flatMap((key) => flags.filter((flag) => flag.key === key));
  const last = positionals.at(-1);
  words.forEach((word, index) => {
    const flag = positionals[index] ?? (last?.type === 'list' ? last : undefined);
    if (!flag) throw wrong(`muster ${name} did not expect "${word}". Text with spaces needs quotes.`);
    set(flag, word);
  });
  return parsed;
}
