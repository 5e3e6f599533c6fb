import type { Plugin } from 'esbuild';

// Small, or needed by everyday commands.
const INLINE = /^(valibot|canonicalize|fastest-levenshtein|libsql)$/;

const fileOf = (specifier: string) =>
  `lib-${/^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0].replace('@', '').replace('/', '-')}`;

/**
 * Gives each package a file of its own, which is read only when it is used. `leaveOut` is for the build of the code that
 * imports them; after it, `entryPoints` and `gather` are for the build of those files.
 */
export function packagesApart(root: string) {
  const used = new Set<string>();
  const leaveOut: Plugin = {
    name: 'leave-packages-out',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./, namespace: 'loader' }, () => ({ external: true }));
      onResolve({ filter: /./, namespace: 'package' }, ({ path }) => ({ path, namespace: 'loader' }));
      onResolve({ filter: /^[^./]/ }, ({ path, importer }) =>
        path.startsWith('node:') || INLINE.test(path) || !importer || importer.includes('node_modules')
          ? undefined
          : { path, namespace: 'package' },
      );
      // Imported directly, the loader's exports as a whole would be taken for the default export.
      onLoad({ filter: /./, namespace: 'package' }, ({ path }) => ({
        contents: `export * from '${path}'; export { default } from '${path}';`,
      }));
      onLoad({ filter: /./, namespace: 'loader' }, ({ path }) => {
        used.add(path);
        return { contents: `module.exports = require('./${fileOf(path)}.js')['${path}']();` };
      });
    },
  };
  const gather: Plugin = {
    name: 'gather-packages',
    setup({ onResolve, onLoad, resolve }) {
      // A package's ES modules are taken over its CommonJS, since what is unused can be left out of those.
      onResolve({ filter: /./, namespace: 'file-of' }, ({ path }) =>
        resolve(path, { kind: 'import-statement', resolveDir: root }),
      );
      onResolve({ filter: /^lib-/ }, ({ path, importer }) => (importer ? undefined : { path, namespace: 'file-of' }));
      onLoad({ filter: /./, namespace: 'file-of' }, ({ path }) => ({
        contents: [...used]
          .filter((specifier) => fileOf(specifier) === path)
          .map((specifier) => `exports['${specifier}'] = () => require('${specifier}');`)
          .join('\n'),
      }));
    },
  };
  const entryPoints = () => Object.fromEntries([...used].map(fileOf).map((file) => [file, file]));
  return { leaveOut, gather, entryPoints };
}
