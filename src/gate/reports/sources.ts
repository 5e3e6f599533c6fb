import { existsSync } from 'node:fs';
import { join } from 'node:path';

const BUILT =
  /^((?:.*\/)?)(?:\.?(?:dist|build|out|tmp|compiled|test-(?:dist|build|out))[\w-]*|lib)\/(?:(?:cjs|esm)\/)?(.+)$/;

/** The TypeScript file in the checkout `dir` that a test file was compiled from, or else that file. */
export function sourceOf(dir: string, file: string) {
  if (!/\.[cm]?js$/.test(file)) return file;
  const [, root, rest] = BUILT.exec(file) ?? [];
  const places = rest ? ['', 'src/', 'test/', 'tests/'].map((folder) => root + folder + rest) : [];
  const sources = [file, ...places].flatMap((path) => ['ts', 'tsx'].map((ending) => path.replace(/js$/, ending)));
  return sources.find((path) => existsSync(join(dir, path))) ?? file;
}
