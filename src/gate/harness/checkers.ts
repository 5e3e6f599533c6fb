import { basename } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import type { ChangedFile } from '../change.ts';
import { withoutComments } from '../source.ts';
import { matcher } from '../test-files.ts';
import { differing, parsed } from './manifests.ts';

const CHECKER =
  /^(?:(?:vue-)?tsc|tsgo|(?:es|ox|style|py|golangci-)?lint|biome|standard|xo|prettier|mypy|pyright|ruff|flake8|clippy|shellcheck|typecheck|c8|nyc|coverage|--cov\b.*|--coverage\b.*)$/;

/** Whether any of the commands is a type checker, a linter or a coverage gate. */
export const runsChecker = (commands: string[][]) => commands.flat().some((word) => CHECKER.test(basename(word)));

const isTsconfig = matcher(['**/{ts,js}config{,.*}.json']);
const isIgnoreList = matcher(['**/.{eslint,prettier,stylelint}ignore']);
const isLintConfig = matcher([
  '**/{eslint,stylelint,xo}.config.*',
  '**/{.eslintrc,.oxlintrc,.stylelintrc,.flake8,.pylintrc,.golangci,.shellcheckrc}{,.*}',
  '**/{,.}{biome.json,biome.jsonc,mypy.ini,ruff.toml,clippy.toml,pyrightconfig.json}',
]);
const STRICTNESS =
  /^(?:strict(?!\w*Inference)\w*|no(?:Implicit|Unused|Unchecked)\w+|exactOptionalPropertyTypes|checkJs)$/;

const tsconfigIn = (text: string) => parsed(withoutComments('.ts', text).replace(/,(?=\s*[}\]])/g, ''), JSON.parse);

/** The compiler options with which a change makes TypeScript check less. */
export function loosenedTypes({ path, status, before, after }: ChangedFile) {
  if (status !== 'modified' || !isTsconfig(path)) return [];
  const [was, now] = [before, after].map((text) => Object(tsconfigIn(text).compilerOptions));
  // An option that is dropped may now come from `extends`, or from `strict`.
  const inherits = after.includes('"extends"');
  const isDropped = (name: string) => was[name] && !(name in now) && !inherits && !now.strict;
  return Object.keys({ ...was, ...now }).filter((name) =>
    name === 'noCheck'
      ? now.noCheck && !was.noCheck
      : STRICTNESS.test(name) && ((now[name] === false && (was[name] ?? was.strict ?? inherits)) || isDropped(name)),
  );
}

/** Whether a change may have told a checker to look at less. */
export function changesChecker(file: ChangedFile) {
  const { path, status, before, after } = file;
  if (isIgnoreList(path)) return true;
  if (status === 'added') return false;
  if (isTsconfig(path)) {
    const reach = differing(tsconfigIn(before), tsconfigIn(after), ['include', 'exclude', 'files']);
    return reach.length > 0 || loosenedTypes(file).length > 0;
  }
  if (basename(path) !== 'pyproject.toml') return isLintConfig(path);
  const tools = ['mypy', 'pyright', 'ruff', 'pylint'].map((tool) => `tool.${tool}`);
  return differing(parsed(before, parseToml), parsed(after, parseToml), tools).length > 0;
}
