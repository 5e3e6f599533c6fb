import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { linkExisting, ownersHome, readSettings } from '../program/home.ts';
import type { Program } from '../program/types.ts';
import { cloudCredentials, variables, withheld } from '../program/variables.ts';

const OWN =
  /^(GEMINI_(API_KEY|MODEL|DEFAULT_AUTH_TYPE|CLI_CUSTOM_HEADERS)|GOOGLE_(API_KEY|GEMINI_|GENAI_|CLOUD_PROJECT))/;
const KEYS = ['GEMINI_API_KEY', 'GOOGLE_API_KEY'];
const [LOGIN, KEY] = ['oauth-personal', 'gemini-api-key'];
// Google keeps a refresh token valid when it is used, so a copy of the login can be renewed and thrown away.
const LOGIN_FILES = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json', 'installation_id'];
// The settings may hold comments, so they are changed as text.
const SELECTED = /^(?!\s*\/\/)(.*"selectedType"\s*:\s*")([^"]*)/m;

function billingOf(method: string, env: NodeJS.ProcessEnv, selected: string | undefined) {
  if (method === LOGIN) return 'Google login';
  if (method !== KEY) return `metered by ${method}`;
  // A key that was typed into Gemini CLI lies in its own store.
  return env.GEMINI_API_KEY || selected === KEY ? 'API key, metered' : undefined;
}

export const gemini: Program = {
  name: 'gemini',
  package: '@google/gemini-cli',
  login: 'gemini',

  async settle(owner, home) {
    const folder = join(owner.env.GEMINI_CLI_HOME || ownersHome(owner.env), '.gemini');
    const own = join(home, '.gemini');
    // Gemini CLI reads this file only in a folder that it trusts.
    const env = {
      ...(await readSettings(join(folder, '.env'), (text) => parseEnv(text) as NodeJS.ProcessEnv)),
      ...owner.env,
    };
    const settings = (await readSettings(join(folder, 'settings.json'), String)) ?? '{}';
    const selected = SELECTED.exec(settings)?.[2];

    let method = selected ?? KEY;
    if (env.GEMINI_API_KEY && (selected === LOGIN || selected === KEY)) {
      const hasLogin = selected === LOGIN || existsSync(join(folder, 'oauth_creds.json'));
      method = hasLogin && owner.config.billing === 'login' ? LOGIN : KEY;
    }
    await mkdir(own);
    await writeFile(join(own, 'settings.json'), settings.replace(SELECTED, `$1${method}`));
    await linkExisting(folder, own, ['GEMINI.md', 'policies']);
    for (const file of LOGIN_FILES)
      if (existsSync(join(folder, file))) await copyFile(join(folder, file), join(own, file));

    const cloud = cloudCredentials(env, /vertex|compute|shell/.test(method) ? ['google'] : []);
    return {
      env: {
        ...variables(env, OWN, ...cloud.names),
        ...(method === LOGIN && withheld(env, KEYS)),
        GEMINI_CLI_HOME: home,
      },
      access: { readable: [folder, ...cloud.files] },
      billing: billingOf(method, env, selected),
    };
  },
};
