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

/** Gives a loader, since the worker's part is large and a coordinator seldom needs it. */
export function findSdk(env: Environment) {
  const folder = sdkFolder(env);
  const packages = SDK_PARTS.map((part) => `@temporalio/${part}@${SDK_VERSION}`).join(' ');
  const missing = (why: string) =>
    new Refusal('temporal-missing', `A fleet needs Temporal's SDK ${SDK_VERSION}, ${why}`, [
      `npm install --prefix ${shellWord(folder)} --save-exact --ignore-scripts ${packages}`,
    ]);
  const require = createRequire(join(folder, 'package.json'));
  const dirOf = (part: string) => join(folder, 'node_modules/@temporalio', part);
  for (const manifest of SDK_PARTS.map((part) => join(dirOf(part), 'package.json'))) {
    if (!existsSync(manifest)) throw missing('which is not installed with Muster.');
    const { version } = require(manifest);
    if (version !== SDK_VERSION) throw missing(`and ${folder} has ${version}.`);
  }
  return <Part extends keyof Sdk>(part: Part): Sdk[Part] => {
    try {
      return require(dirOf(part));
    } catch (error) {
      throw missing(`and the copy in ${folder} does not load: ${oneLine(messageOf(error), 300)}`);
    }
  };
}
