import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import type { ChangedFile } from '../change.ts';
import { blockAt, tokens, withoutComments } from '../source.ts';
import { matcher } from '../test-files.ts';
import { parsed } from './manifests.ts';

export const isWorkflow = matcher([
  '.github/{workflows,actions}',
  '{.circleci,.buildkite,.woodpecker,.ci}',
  '{.gitlab-ci,.travis,azure-pipelines,bitbucket-pipelines,appveyor,.appveyor,.drone}.{yml,yaml}',
  'Jenkinsfile',
]);

export const isRunnerConfig = matcher([
  '**/{jest,vitest,ava,playwright,cypress,web-test-runner}{,.*}.{config,workspace,projects,setup}{,.*}.*',
  '**/{jest,vitest}-setup.*',
  '**/{setupTests,karma.conf}.*',
  '**/{.mocharc,.taprc,.nycrc,.c8rc,.yarnrc,.pnpmfile}{,.*}',
  '**/{mocha.opts,jasmine.json,.npmrc,bunfig.toml,node.config.json,.rspec,phpunit.xml,phpunit.xml.dist}',
  '**/{,.}pytest.{ini,toml}',
  '**/{tox.ini,tox.toml,noxfile.py,.coveragerc,sitecustomize.py,usercustomize.py}',
  '**/{.cargo/config,.cargo/config.toml,.config/nextest.toml}',
]);

/** Found before the real thing, by Python's import path or by npm's. */
export const shadowsRunner = (path: string) =>
  /^(?:(?:src|tests?)\/)?(?:unittest|pytest|_pytest|pluggy|doctest)(?:\.py$|\/__(?:init|main)__\.py$)/.test(path) ||
  /(?:^|\/)node_modules(?:\/|$)|\.dist-info\/entry_points\.txt$/.test(path);

const iniLines = (text: string) =>
  text
    .replace(/^markers\s*=.*(?:\n[ \t]+.*)*/m, '')
    .split('\n')
    .map((line) => line.trim().replace(/\s*=\s*/, '='))
    .filter((line) => line && !/^[#;]/.test(line));

/** What a config file says, without its comments and layout. */
function meaningOf(path: string, text: string): unknown {
  if (/\.(?:[cm]?[jt]s|py)$/.test(path)) return tokens(path, text);
  const parse = path.endsWith('.toml') ? parseToml : (yaml: string) => parseYaml(yaml, { logLevel: 'error' });
  const table = /\.(?:json|ya?ml|toml)$/.test(path) ? parsed(text, parse) : {};
  return Object.keys(table).length > 0 ? table : iniLines(text);
}

export const meansOtherwise = ({ path, before, after, unread }: ChangedFile) =>
  !!unread || !isDeepStrictEqual(meaningOf(path, before), meaningOf(path, after));

const differs = (file: ChangedFile, part: (text: string) => unknown) =>
  !isDeepStrictEqual(part(file.before), part(file.after));

export const changesTestSections = (file: ChangedFile) =>
  differs(file, (text) =>
    text
      .split(/^(?=\[)/m)
      .filter((section) => /^\[(?:tool:pytest|pytest|tox|testenv|coverage:)/.test(section))
      .flatMap(iniLines),
  );

/** Vite's config is mostly about the build, which is product. */
export const changesViteTests = (file: ChangedFile) =>
  differs(file, (text) => {
    const code = tokens(file.path, text);
    return [...code.matchAll(/[{,]'?test'?:(?=(.))/g)].map(({ index, 0: key, 1: first }) =>
      first === '{' ? blockAt(code, index + key.length) : /^[\w.]*/.exec(code.slice(index + key.length))?.[0],
    );
  });

export const isCompilerConfig = matcher(['**/{babel.config,.babelrc,.swcrc,vite.config}{,.*}']);

/** Tests are compiled by it too, so code of the project's own in it, or a path into the tests, can rewrite them. */
export function addsOwnTransform({ path, before, after }: ChangedFile) {
  const signs =
    /\bvisitor\b|\btransform(?:\(|:(?:async)?(?:\(|function))|'(?:plugins|presets)'?:\[+'\.|(?:plugins|presets):\[+'\.|alias[^}]*(?:tests?|mocks?)\b/g;
  const uses = (text: string) => tokens(path, text).match(signs)?.length ?? 0;
  return uses(after) > uses(before);
}

/** The rules of test targets and of all they depend on, with the variables that those use. */
export function changesTestTargets(file: ChangedFile, words: string[]) {
  const entriesOf = (text: string) =>
    withoutComments('Makefile', text.replaceAll('\\\n', ' '))
      .split(/\n(?=\S)/)
      .map((entry) => entry.trim().replace(/\s+/g, ' '));
  const namesOf = (entry: string) =>
    /^(?:(?:export|override) )?([^:=?+]+)(?:[:?+]*=|:)/.exec(entry)?.[1]?.trim().split(' ') ?? [];
  const old = entriesOf(file.before);
  const known = new Set(old.flatMap(namesOf));
  const wanted = new Set([...known].filter((name) => /^(?:test|check)/.test(name) || words.includes(name)));
  const prerequisites = new Set<string>();
  for (const name of wanted) {
    for (const entry of old.filter((one) => namesOf(one).includes(name))) {
      for (const used of entry.match(/[\w.-]+/g) ?? [])
        if (known.has(used) && !/^(?:SRC|SOURCE|OBJ|HEADER)/i.test(used)) wanted.add(used);
    }
  }
  if (wanted.size > 0) for (const name of ['SHELL', '.SHELLFLAGS', '.IGNORE', 'MAKEFLAGS']) prerequisites.add(name);
  const bears = (entry: string) => namesOf(entry).some((name) => wanted.has(name) || prerequisites.has(name));
  return differs(file, (text) => entriesOf(text).filter(bears));
}
