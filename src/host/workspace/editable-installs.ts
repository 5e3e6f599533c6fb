import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWithin, realPath } from '../git/paths.ts';
import { capture } from '../process/capture.ts';

const SITE_FOLDERS = 'import site; print(*site.getsitepackages(), site.getusersitepackages(), sep="\\n")';

/**
 * The folders of the owner's checkout that their own Python imports from, after `pip install -e`. Unless the same
 * folders of a workspace come first, its checks import the owner's code.
 */
export async function editableSources(root: string, env: Record<string, string>): Promise<string[]> {
  const packaged = ['pyproject.toml', 'setup.py', 'setup.cfg'].some((name) => existsSync(join(root, name)));
  if (!packaged && !env.VIRTUAL_ENV) return [];
  const { stdout } = await capture('python3', ['-I', '-c', SITE_FOLDERS], { cwd: root, env, timeoutMs: 30_000 });
  const inCheckout = (path: string) => isWithin(realPath(root), realPath(path));
  const sources = stdout
    .split('\n')
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .flatMap((file) => {
      if (file.endsWith('.pth')) return readFileSync(file, 'utf8').match(/^\/.*/gm) ?? [];
      if (!/__editable__.*finder\.py$/.test(file)) return [];
      const packages = /^MAPPING.*/m.exec(readFileSync(file, 'utf8'))?.[0].match(/(?<=: ')\/[^']*/g) ?? [];
      return packages.map((path) => dirname(path));
    });
  return [...new Set(sources.filter(inCheckout))];
}
