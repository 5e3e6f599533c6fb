import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { toJsonSchema } from '@valibot/to-json-schema';
import { COMMANDS } from '../src/commands/table.ts';
import { configSchema } from '../src/host/config/schema.ts';
import { buildPage } from './build-page.ts';
import { bundleCommand } from './bundle.ts';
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

rmSync(dist, { recursive: true, force: true });
const bundled = await bundleCommand(root, dist, {
  'process.env.MUSTER_RULES_VERSION': `"${rulesVersion()}"`,
  'process.env.MUSTER_COMMAND_NAMES': `"${COMMANDS.map(({ name }) => name).sort()}"`,
});
writeFileSync(join(dist, 'package.json'), '{ "type": "commonjs" }\n');
writeFileSync(
  join(dist, 'config.schema.json'),
  `${JSON.stringify(toJsonSchema(configSchema, { typeMode: 'input' }), null, 2)}\n`,
);
const inputs = [...bundled, ...(await buildPage(root, dist))];
writeFileSync(join(dist, 'THIRD-PARTY-LICENSES.txt'), licenceNotices(root, inputs));
