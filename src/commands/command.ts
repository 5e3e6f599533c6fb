import type * as v from 'valibot';
import type { ExitCode } from '../kernel/refusal.ts';
import type { Context } from '../project/context.ts';

export type InputOf<Entries extends v.ObjectEntries> = v.InferOutput<v.StrictObjectSchema<Entries, undefined>>;

/** Everything about one command. Each surface derives its own form of it from this. */
export interface Command<Entries extends v.ObjectEntries = v.ObjectEntries, Data extends object = object> {
  /** On the command line `mayChange` is `--may-change`. Build the entries with `inputs.ts`. */
  input: Entries;
  /** Inputs given without a flag, in order. Only the last may be a list. */
  positionals?: (keyof Entries & string)[];
  /** A verb that can be typed after its name, as it must be after other nouns: `outcome show`. */
  impliedVerb?: 'show' | 'list';
  /** One-letter flags. */
  short?: Record<string, keyof Entries & string>;
  /** More for `--help`, examples included. */
  help?: string;
  /** What it returns is the `data` of `--json`. */
  run(input: InputOf<Entries>, context: Context): Promise<Data>;
  /** The same for people. Control characters are made harmless afterwards, in one place. */
  show(data: Data): string;
  exit?(data: Data): ExitCode;
  /** It tells of its writes itself, so the usual "Recorded … Undo: …" line is left out. */
  quiet?: boolean | ((data: Data) => boolean);
}

export const defineCommand = <Entries extends v.ObjectEntries, Data extends object>(command: Command<Entries, Data>) =>
  command;

/**
 * Who can call a command. Each includes the ones after it.
 * - `worker`: also a confined worker. It must read no file and run nothing that its caller names.
 * - `agent`: also over MCP.
 * - `owner`: also from the dashboard.
 * - `cli`: the command line only.
 * This only hides commands; whether an act is allowed is for `authorise` to say.
 */
export const REACHES = ['worker', 'agent', 'owner', 'cli'] as const;
export type Reach = (typeof REACHES)[number];

export interface Listing {
  name: string;
  reach: Reach;
  summary: string;
  /** Loaded on use, so that start-up does not grow with the number of commands. */
  load(): Promise<Command>;
}

export const listing = (
  name: string,
  reach: Reach,
  summary: string,
  load: () => Promise<{ default: object }>,
): Listing => ({
  name,
  reach,
  summary,
  load: async () => (await load()).default as Command,
});
