import { join } from 'node:path';
import { build } from 'esbuild';

/** Writes the dashboard's page into `dist/web`, and returns the files that went into it. */
export async function buildPage(root: string, dist: string) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['web/main.tsx', 'web/index.html', 'web/icon.svg'],
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir: join(dist, 'web'),
    bundle: true,
    format: 'esm',
    target: 'es2023',
    minify: true,
    legalComments: 'none',
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
