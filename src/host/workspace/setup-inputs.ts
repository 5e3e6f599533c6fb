import { lutimesSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digestOf } from '../../kernel/digest.ts';
import { SUBMODULE_MODE, type TreeEntry } from '../git/objects.ts';
import { entryAt, foldersAbove } from '../git/paths.ts';

// Files whose mere presence changes what an installer does, so that it is not enough to see which ones it read.
const MANIFEST =
  /(^|\/)(package\.json|package-lock\.json|npm-shrinkwrap\.json|pnpm-[\w-]+\.yaml|\.pnpmfile\.c?js|bunfig\.toml|deno\.jsonc?|\.npmrc|\.yarnrc(\.yml)?|binding\.gyp|pyproject\.toml|setup\.(py|cfg)|uv\.toml|Pipfile|(requirements|constraints)[^/]*\.(txt|in)|Cargo\.toml|go\.(mod|sum|work)|Gemfile|composer\.json|\.(nvmrc|tool-versions|\w+-version)|[^/]+\.(lockb?|patch|prisma|gemspec))$/;

export const manifestsIn = (entries: TreeEntry[]) => entries.filter(({ path }) => MANIFEST.test(path));

/** What one run of set-up depended on besides the manifests: tree and history, the tree, or just what it read. */
export type Inputs = 'everything' | 'tree' | { files: string[]; folders: string[] };

/** Equal for two trees exactly when they agree on those inputs. */
export function digestOfInputs(inputs: Inputs, entries: TreeEntry[], head: string) {
  if (inputs === 'everything') return digestOf([entries, head]);
  if (inputs === 'tree') return digestOf(entries);
  const files = new Set(inputs.files);
  const folders = new Set(inputs.folders);
  // Some copies leave no trace of reading, so a listed folder counts with its files. The root counts by names only.
  const seen = entries.flatMap((entry): (TreeEntry | string)[] => {
    if (files.has(entry.path) || (entry.path.includes('/') && folders.has(dirname(entry.path)))) return [entry];
    const steps = [...foldersAbove(entry.path), entry.path];
    return steps.filter((step) => folders.has(dirname(step)));
  });
  return digestOf([inputs, [...new Set(seen)]]);
}

const LONG_AGO = new Date('2000-01-01');

/**
 * Starts to note what is read in `dir`, by access times. Returns the way to ask afterwards; the answer is
 * "everything" where the file system keeps no such times.
 */
export function watchReads(dir: string, entries: TreeEntry[]): () => Inputs {
  const files = entries.map(({ path }) => path).filter((path) => !MANIFEST.test(path));
  const folders = ['.', ...new Set(entries.flatMap(({ path }) => foldersAbove(path)))];
  const [probe, history] = ['.git/objects/info/alternates', '.git/HEAD'];
  const changedAt = new Map<string, number | undefined>();
  for (const path of [...files, ...folders, probe, history]) {
    const entry = entryAt(join(dir, path));
    if (entry) lutimesSync(join(dir, path), LONG_AGO, entry.mtime);
    changedAt.set(path, entryAt(join(dir, path))?.ctimeMs);
  }
  readFileSync(join(dir, probe));
  const wasRead = (path: string) => entryAt(join(dir, path))?.atimeMs !== LONG_AGO.getTime();
  const wasTouched = (path: string) => wasRead(path) || entryAt(join(dir, path))?.ctimeMs !== changedAt.get(path);
  const keepsTimes = wasRead(probe);
  // What is read through git, or inside a submodule, leaves no trace on the files that are watched.
  const opaque = entries.some(({ mode }) => mode === SUBMODULE_MODE);
  return () =>
    keepsTimes && !opaque && !wasRead(history)
      ? { files: files.filter(wasTouched), folders: folders.filter(wasRead) }
      : 'everything';
}
