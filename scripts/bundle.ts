import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { packagesApart } from './packages-apart.ts';

/** `import text from './file?raw'`, as Vitest has it. */
const rawText: Plugin = {
  name: 'raw-text',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.(md|cjs|mjs|py|sh|css|html)$/ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    ),
};

/** So that the launcher need not decode it. esbuild has done the same everywhere but in regular expressions. */
const inAscii = (code: string) =>
  code.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Writes the command as CommonJS, which starts faster than ES modules do. Returns the files that went into it. */
export async function bundleCommand(root: string, dist: string, define: Record<string, string>) {
  const common = {
    absWorkingDir: root,
    outdir: dist,
    bundle: true,
    format: 'cjs',
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20.19',
    supported: { 'dynamic-import': false },
    define: { ...define, 'import.meta.dirname': '__dirname' },
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: 'none',
    metafile: true,
  } satisfies BuildOptions;
  const packages = packagesApart(root);
  const platform = join(root, 'scripts', 'libsql-platform.ts');

  await build({ ...common, entryPoints: { muster: 'src/launch.ts', vetting: 'src/ledger/vetting/thread.ts' } });
  const own = await build({
    ...common,
    entryPoints: ['src/main.ts'],
    alias: { '@neon-rs/load': platform, 'detect-libc': platform },
    plugins: [rawText, packages.leaveOut],
  });
  const main = join(dist, 'main.js');
  writeFileSync(main, `(function (require, __dirname) {${inAscii(readFileSync(main, 'utf8'))}})`);
  const theirs = await build({ ...common, entryPoints: packages.entryPoints(), plugins: [packages.gather] });
  return [own, theirs].flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
