import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml } from 'smol-toml';
import type { ChangedFile } from '../change.ts';
import { reachOf } from '../shell/reach.ts';

type Table = Record<string, unknown>;

const RUNNER_KEYS = ['jest', 'vitest', 'mocha', 'ava', 'tap', 'jasmine', 'c8', 'nyc', 'config', 'wireit'];
const RUNNERS =
  /^(?:node|npm|jest(?:-cli|-circus)?|expect|vitest|@vitest\/.*|@jest\/.*|mocha|chai|ava|tap|tape|jasmine)$/;
const INSTALL_HOOKS = /^(?:(?:pre|post)?(?:install|prepare)|prepublish)$/;
/** Unless a test command reaches them, these have no part in how tests run. */
const UNRELATED =
  /^(?:pre|post)?(?:start|dev|serve|watch|preview|release|publish(?:Only)?|version|pack|deploy|docs?|format|fmt|clean|bench(?:mark)?)\b/;

const tableOf = (value: unknown): Table => (typeof value === 'object' && value ? (value as Table) : {});

export function parsed(text: string, parse: (text: string) => unknown): Table {
  try {
    return tableOf(parse(text));
  } catch {
    return {};
  }
}

const textsOf = (value: unknown) =>
  Object.fromEntries(Object.entries(tableOf(value)).map(([name, text]) => [name, String(text)]));

export const scriptsIn = (manifest: string) => textsOf(parsed(manifest, JSON.parse).scripts);

const at = (table: Table, path: string) => path.split('.').reduce<unknown>((value, key) => tableOf(value)[key], table);

export const differing = (before: Table, after: Table, paths: string[]) =>
  paths.filter((path) => !isDeepStrictEqual(at(before, path), at(after, path)));

/** Where a test runner comes from, when that is not the registry. */
function runnerSources(manifest: Table) {
  const lists = ['dependencies', 'devDependencies', 'overrides', 'resolutions', 'pnpm.overrides', 'bin'];
  const entries = lists.flatMap((list) => Object.entries(textsOf(at(manifest, list))));
  return entries.filter(([name, from]) => RUNNERS.test(name) && /^(?!workspace:|catalog:).*[:/]|\.[cm]?js$/.test(from));
}

/** `commands` are those that the gate runs: setup, the suite and the unit's own. */
export function packageChanges(file: ChangedFile, commands: string[], hasSetup: boolean) {
  const [before, after] = [parsed(file.before, JSON.parse), parsed(file.after, JSON.parse)];
  const [was, now] = [textsOf(before.scripts), textsOf(after.scripts)];
  const reached = reachOf([...commands, 'npm test'], was).scripts;
  const matters = (name: string) => reached.has(name) || !UNRELATED.test(name);
  const words = (script = '') => script.trim().split(/\s+/).join(' ');
  const isHook = (name: string) =>
    (hasSetup && INSTALL_HOOKS.test(name)) || (/^(?:pre|post)/.test(name) && name.replace(/^(?:pre|post)/, '') in was);
  const changed = Object.keys(was).filter((name) => words(was[name]) !== words(now[name]));
  const hooks = Object.keys(now).filter((name) => !(name in was) && isHook(name));
  return [
    ...changed.filter(matters).map((name) => `the script "${name}"`),
    ...hooks.filter(matters).map((name) => `a new hook "${name}"`),
    ...differing(before, after, RUNNER_KEYS).map((key) => `the key "${key}"`),
    ...(isDeepStrictEqual(runnerSources(before), runnerSources(after)) ? [] : ['where the test runner comes from']),
  ];
}

export function pyprojectChanges(file: ChangedFile) {
  const read = (text: string) => {
    const project = parsed(text, parseToml);
    // Declaring a marker selects no test.
    for (const path of ['tool.pytest', 'tool.pytest.ini_options']) delete tableOf(at(project, path)).markers;
    return project;
  };
  const tools = ['pytest', 'tox', 'coverage', 'poe.tasks.test', 'pdm.scripts.test', 'hatch.envs.default.scripts.test'];
  const paths = [...tools.map((tool) => `tool.${tool}`), 'project.entry-points.pytest11'];
  return differing(read(file.before), read(file.after), paths).map((path) => `[${path}]`);
}

export function cargoChanges(file: ChangedFile) {
  const [before, after] = [parsed(file.before, parseToml), parsed(file.after, parseToml)];
  const targets = (manifest: Table) =>
    ['test', 'bin'].flatMap((kind) =>
      [manifest[kind] ?? []].flat().map((target) => ({ kind, ...tableOf(target) }) as Table),
    );
  const others = (these: Table, those: Table) =>
    targets(these).filter((target) => !targets(those).some((other) => isDeepStrictEqual(target, other)));
  const altered = [
    ...others(before, after).filter(({ kind }) => kind === 'test'),
    ...others(after, before).filter(({ harness, test }) => harness === false || test === false),
  ];
  const switches = [
    'lib.test',
    'lib.doctest',
    'lib.harness',
    'package.autotests',
    'profile.test',
    'workspace.default-members',
  ];
  return [...differing(before, after, switches), ...altered.map(({ name }) => `the target "${name}"`)];
}
