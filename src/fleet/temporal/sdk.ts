import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type Environment, xdgFolder } from '../../host/workspace/places.ts';
import { messageOf, Refusal } from '../../kernel/refusal.ts';
import { oneLine, shellWord } from '../../kernel/text.ts';
import type { Sdk } from './sdk-types.ts';

const SDK_VERSION = '1.28.0';
const SDK_PARTS = ['activity', 'client', 'worker'] as const;

/** A folder of its own, so that it is found however Muster was installed, and outlasts an upgrade. */
const sdkFolder = (env: Environment) => join(xdgFolder(env, 'XDG_DATA_HOME', '.local/share'), 'muster/temporal');

export function loadSdk(env: Environment): Sdk {
  const folder = sdkFolder(env);
  const packages = SDK_PARTS.map((part) => `@temporalio/${part}@${SDK_VERSION}`).join(' ');
  const missing = (why: string) =>
    new Refusal('temporal-missing', `A fleet needs Temporal's SDK ${SDK_VERSION}, ${why}`, [
      `npm install --prefix ${shellWord(folder)} --save-exact --ignore-scripts ${packages}`,
    ]);
  const require = createRequire(join(folder, 'package.json'));
  const entries = SDK_PARTS.map((part) => {
    const dir = join(folder, 'node_modules/@temporalio', part);
    if (!existsSync(join(dir, 'package.json'))) throw missing('which is not installed with Muster.');
    const { version } = require(join(dir, 'package.json'));
    if (version !== SDK_VERSION) throw missing(`and ${folder} has ${version}.`);
    try {
      return [part, require(dir)];
    } catch (error) {
      throw missing(`and the copy in ${folder} does not load: ${oneLine(messageOf(error), 300)}`);
    }
  });
  return Object.fromEntries(entries);
}
