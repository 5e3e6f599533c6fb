import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Detected {
  setup?: string;
  suite?: string;
}

interface Folder {
  has(name: string): boolean;
  read(name: string): string;
  names(folder: string): string[];
}

const NODE_MANAGERS: [lockfile: string, setup: string, suite: string][] = [
  ['pnpm-lock.yaml', 'pnpm install --frozen-lockfile', 'pnpm test'],
  ['yarn.lock', 'yarn install --frozen-lockfile', 'yarn test'],
  ['bun.lock', 'bun install --frozen-lockfile', 'bun run test'],
  ['package-lock.json', 'npm ci', 'npm test'],
  ['package.json', 'npm install --no-package-lock', 'npm test'],
];

function node({ has, read }: Folder): Detected | undefined {
  if (!has('package.json')) return undefined;
  let manifest: { scripts?: { test?: string }; dependencies?: object; devDependencies?: object; workspaces?: object };
  try {
    manifest = JSON.parse(read('package.json')) ?? {};
  } catch {
    return undefined;
  }
  const [, setup, suite] = NODE_MANAGERS.find(([lockfile]) => has(lockfile)) ?? [];
  const installs =
    Object.keys({ ...manifest.dependencies, ...manifest.devDependencies, ...manifest.workspaces }).length > 0;
  const test = manifest.scripts?.test;
  return {
    setup: installs ? setup : undefined,
    suite: test && !test.includes('no test specified') ? suite : undefined,
  };
}

function python({ has, read, names }: Folder): Detected | undefined {
  if (has('uv.lock')) return { setup: 'uv sync --frozen', suite: 'uv run pytest' };
  if (has('poetry.lock'))
    return { setup: 'POETRY_VIRTUALENVS_IN_PROJECT=1 poetry install', suite: 'poetry run pytest' };
  const tests = ['.', 'tests', 'test'].flatMap((folder) =>
    names(folder)
      .filter((name) => /^test.*\.py$|_test\.py$/.test(name))
      .map((name) => join(folder, name)),
  );
  const asksForPytest =
    ['pytest.ini', 'conftest.py', 'tests/conftest.py'].some(has) ||
    ['pyproject.toml', 'setup.cfg', 'tox.ini'].some((name) => read(name).includes('pytest'));
  if (tests.length === 0 && !asksForPytest) return undefined;
  const [first = ''] = tests;
  const plain =
    !asksForPytest && tests.every((file) => read(file).includes('unittest') && !read(file).includes('pytest'));
  const folder =
    first.includes('/') && !has(join(first, '..', '__init__.py')) ? ` discover -s ${first.split('/')[0]}` : '';
  const runner = plain ? `unittest${folder}` : 'pytest';
  const requirements = ['requirements.txt', 'requirements-dev.txt'].filter(has).map((name) => `-r ${name}`);
  if (requirements.length === 0) return { suite: `python3 -m ${runner}` };
  return {
    setup: `python3 -m venv .venv && .venv/bin/pip install ${requirements.join(' ')}${plain ? '' : ' pytest'}`,
    suite: `.venv/bin/python -m ${runner}`,
  };
}

function others({ has, read }: Folder): Detected | undefined {
  if (has('Cargo.toml')) return { suite: 'cargo test' };
  if (has('go.mod')) return { suite: 'go test ./...' };
  return /^test\s*:/m.test(read('Makefile')) ? { suite: 'make test' } : undefined;
}

/** The install and test commands that a project's files suggest. Nothing is run. */
export function detectCommands(root: string): Detected {
  const has = (name: string) => existsSync(`${root}/${name}`);
  const folder: Folder = {
    has,
    read: (name) => (has(name) ? new TextDecoder().decode(readFileSync(join(root, name))) : ''),
    names: (name) => (has(`${name}/`) ? readdirSync(join(root, name)) : []),
  };
  const found = [node, python, others].flatMap((detect) => detect(folder) ?? []);
  return found.find(({ suite }) => suite) ?? found[0] ?? {};
}
