import { flagsOf } from '../../commands/flags.ts';
import { COMMANDS } from '../../commands/table.ts';

export interface Candidate {
  word: string;
  description: string;
}

/** What can come after the words of `path`, such as "muster work". */
export interface Place {
  path: string;
  /** Verbs, and the choices of a positional. */
  words: Candidate[];
  flags: (Candidate & { choices?: readonly string[] })[];
}

const EVERYWHERE = [
  { word: '--help', description: 'Describe the command.' },
  { word: '--json', description: 'Print one JSON document.' },
];

async function placeAt(path: string): Promise<Place> {
  const listingAt = (at: string) => COMMANDS.find(({ name }) => `muster ${name}` === at);
  const below = COMMANDS.map(({ name }) => `muster ${name}`).filter((name) => name.startsWith(`${path} `));
  const verbs = [...new Set(below.flatMap((name) => name.slice(path.length + 1).split(' ', 1)))];
  const command = await listingAt(path)?.load();
  const flags = command ? flagsOf(command) : [];
  return {
    path,
    words: [
      ...verbs.map((word) => ({ word, description: listingAt(`${path} ${word}`)?.summary ?? '' })),
      ...flags
        .flatMap(({ positional, choices = [] }) => (positional ? choices : []))
        .map((word) => ({ word, description: '' })),
    ],
    flags: [
      ...flags
        .filter(({ positional }) => !positional)
        .map(({ name, byDefault, description, choices }) => ({
          word: byDefault === true ? `--no-${name}` : `--${name}`,
          description,
          choices,
        })),
      ...EVERYWHERE,
    ],
  };
}

export function allPlaces() {
  const paths = COMMANDS.flatMap(({ name }) =>
    ['muster', ...name.split(' ')].map((_, last, words) => words.slice(0, last + 1).join(' ')),
  );
  return Promise.all([...new Set(paths)].map(placeAt));
}
