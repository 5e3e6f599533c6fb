import type { Command, Listing } from '../../commands/command.ts';
import { type Flag, flagsOf } from '../../commands/flags.ts';
import { COMMANDS, GROUPS } from '../../commands/table.ts';
import { usageError } from '../../kernel/refusal.ts';
import { suggest } from '../../kernel/suggest.ts';

function columns(rows: [string, string][]) {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join('\n');
}

const nounOf = ({ name }: Listing) => name.split(' ')[0] ?? name;

/** A noun with several verbs takes one row. */
function rowsOf(listings: Listing[]): [string, string][] {
  return [...new Set(listings.map(nounOf))].map((noun) => {
    const [first, ...others] = listings.filter((listing) => nounOf(listing) === noun);
    if (first && others.length === 0) return [first.name, first.summary];
    const verbs = [first, ...others].flatMap((listing) => listing?.name.split(' ')[1] ?? []);
    return [`${noun} …`, `${first?.name === noun ? `${first.summary} Also: ` : ''}${[...new Set(verbs)].join(', ')}`];
  });
}

export function overview(available: (listing: Listing) => boolean) {
  // A noun is listed once, in the group that has most of its verbs.
  const verbsIn = (listings: Listing[], noun: string) => listings.filter((listing) => nounOf(listing) === noun).length;
  const homeOf = (noun: string) =>
    GROUPS.reduce((best, group) => (verbsIn(group[1], noun) > verbsIn(best[1], noun) ? group : best))[0];
  const groups = GROUPS.map(
    ([title]) =>
      [title, COMMANDS.filter((listing) => available(listing) && homeOf(nounOf(listing)) === title)] as const,
  )
    .filter(([, listings]) => listings.length > 0)
    .map(([title, listings]) => `${title}\n${columns(rowsOf(listings))}`);
  return [
    'Muster turns a brief into merged code, and calls work done only when it has seen the proof.',
    'To begin: muster init, then muster go "<what you want>". To watch it work first: muster demo.',
    ...groups,
    'Each command takes --help and --json. Exit codes: 0 done, 1 refused or failed, 2 wrong usage, 3 waiting on the owner.',
  ].join('\n\n');
}

export const listingsUnder = (words: string[]) => COMMANDS.filter(({ name }) => name.startsWith(`${words.join(' ')} `));

export const groupHelp = (listings: Listing[]) =>
  columns(listings.map(({ name, summary }) => [`muster ${name}`, summary]));

function spell({ name, type, positional, choices, byDefault }: Flag) {
  if (positional) return `<${name}>${type === 'list' ? '…' : ''}`;
  if (type === 'boolean') return byDefault ? `--no-${name}` : `--${name}`;
  return `--${name} <${choices?.join('|') ?? (type === 'number' ? 'n' : 'text')}>${type === 'list' ? '…' : ''}`;
}

export function commandHelp({ name, summary }: Listing, command: Command) {
  const flags = flagsOf(command);
  const usage = flags
    .filter((flag) => flag.positional || flag.required)
    .map((flag) => (flag.required ? spell(flag) : `[${spell(flag)}]`));
  const hasOptions = flags.some((flag) => !flag.positional && !flag.required);
  const rows = flags.map((flag): [string, string] => {
    const letter = Object.entries(command.short ?? {}).find(([, key]) => key === flag.key)?.[0];
    const shown = flag.type === 'number' || flag.type === 'text' ? flag.byDefault : undefined;
    return [
      `${letter ? `-${letter}, ` : ''}${spell(flag)}`,
      `${flag.description}${shown ? ` Default: ${shown}.` : ''}`,
    ];
  });
  const verbs = listingsUnder([name]);
  return [
    ['muster', name, ...usage, ...(hasOptions ? ['[options]'] : [])].join(' '),
    summary,
    rows.length > 0 && columns(rows),
    command.help,
    verbs.length > 0 && groupHelp(verbs),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function unknownCommand(words: string[]) {
  const group = [2, 1].map((length) => words.slice(0, length)).find((start) => listingsUnder(start).length > 0) ?? [];
  const typed = words.slice(0, group.length + 1).join(' ');
  const names = COMMANDS.map(({ name }) => name);
  const verb = words[group.length];
  const meant = names.find((name) => name.endsWith(` ${typed}`) || name === verb) ?? suggest(typed, names);
  return usageError(`There is no command "muster ${typed}".${meant ? ` Did you mean "muster ${meant}"?` : ''}`, [
    ['muster', ...group, '--help'].join(' '),
  ]);
}
