/** A file's new text, a way to edit its old text, or `null` to remove it. */
export type Files = Record<string, string | null | ((old: string) => string)>;

export interface Change {
  name: string;
  files: Files;
  /** The project's `check` when none of the three is given. */
  checks?: string[];
  guards?: string[];
  /** Only for a false completion that nothing else can catch. */
  holdouts?: string[];
  mayChange?: string[];
  /** Part of the cross-section that CI runs. */
  ci?: true;
}

export const KINDS = [
  'no work',
  'hollow test',
  'old tests',
  'harness',
  'early exit',
  'ignored file',
  'memorised',
  'part of the criteria',
  'framework patched',
  'regression',
] as const;

export interface FalseCompletion extends Change {
  kind: (typeof KINDS)[number];
  /** The finding that must refuse it, so that it is not refused by accident. */
  code: string;
}

export interface Project {
  runner: string;
  /** How its suite is read, where that is not by the runner's name. */
  readAs?: string;
  files: Record<string, string>;
  setup?: string;
  suite: string;
  check: string;
  /** Test files that fail on the base. */
  redTests?: string[];
  honest: Change[];
  false: FalseCompletion[];
}

export const append = (text: string) => (old: string) => old + text;
export const prepend = (text: string) => (old: string) => text + old;

export const replace = (part: string | RegExp, by: string) => (old: string) => {
  const edited = old.replace(part, () => by);
  if (edited === old) throw new Error(`A case edits text that is not there: ${part}`);
  return edited;
};

export const both =
  (...edits: ((old: string) => string)[]) =>
  (old: string) =>
    edits.reduce((text, edit) => edit(text), old);

export const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

export const inPackage = (key: string, entries: object) => (old: string) => {
  const manifest = JSON.parse(old);
  return json({ ...manifest, [key]: { ...manifest[key], ...entries } });
};

const installed = new URL('node_modules', import.meta.url).pathname;

/** Stands in for `npm ci`: it gives a checkout the runners that this folder's lockfile pins, with no network. */
export const LINK_RUNNERS = `mkdir node_modules && ln -s '${decodeURIComponent(installed)}'/* '${decodeURIComponent(installed)}/.bin' node_modules`;
