import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { toJsonSchema } from '@valibot/to-json-schema';
import { build, type Plugin, transform } from 'esbuild';
import { configSchema } from '../src/host/config/schema.ts';
import { buildPage } from './build-page.ts';
import { licenceNotices } from './licence-notices.ts';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');

/** Changes whenever the index could come out differently. */
function rulesVersion() {
  const files = ['kernel', 'ledger', 'domain'].flatMap((folder) =>
    readdirSync(join(root, 'src', folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.ts') && !name.endsWith('.test.ts'))
      .sort()
      .map((name) => join(root, 'src', folder, name)),
  );
  return files.reduce((crc, file) => crc32(readFileSync(file), crc), 0) >>> 1;
}

/** `import text from './file?raw'`, as Vitest has it. */
const rawText: Plugin = {
  name: 'raw-text',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.(md|css|cjs|mjs|py|sh)$/ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    ),
};

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: { muster: 'src/main.ts' },
  outdir: dist,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  target: 'node20.19',
  external: ['libsql'],
  plugins: [rawText],
  define: { 'process.env.MUSTER_RULES_VERSION': `"${rulesVersion()}"`, 'import.meta.dirname': '__dirname' },
  metafile: true,
  write: false,
});

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
// Only ES modules can be split, and only CommonJS starts quickly, so each piece is converted afterwards.
await Promise.all(
  outputFiles.map(async ({ path, text }) => {
    const { code } = await transform(text, {
      format: 'cjs',
      platform: 'node',
      supported: { 'dynamic-import': false },
      minifyWhitespace: true,
      minifySyntax: true,
      legalComments: 'none',
    });
    writeFileSync(path, code, { mode: basename(path) === 'muster.js' ? 0o755 : 0o644 });
  }),
);
writeFileSync(join(dist, 'package.json'), '{ "type": "commonjs" }\n');
writeFileSync(
  join(dist, 'config.schema.json'),
  `${JSON.stringify(toJsonSchema(configSchema, { typeMode: 'input' }), null, 2)}\n`,
);
const inputs = [...Object.keys(metafile.inputs), ...(await buildPage(root, dist))];
writeFileSync(join(dist, 'THIRD-PARTY-LICENSES.txt'), licenceNotices(root, inputs));
