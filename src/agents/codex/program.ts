import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parse, stringify } from 'smol-toml';
import * as v from 'valibot';
import { maybe, words } from '../events.ts';
import { linkExisting, ownersHome, readSettings } from '../program/home.ts';
import type { Footing, Program } from '../program/types.ts';
import { cloudCredentials, variables, withheld } from '../program/variables.ts';
import type { Owner } from '../types.ts';
import { shareLogin } from './login.ts';

const OWN = /^(OPENAI_(BASE_URL|ORGANIZATION|PROJECT)|CODEX_(CA_CERTIFICATE|OSS_\w+|REFRESH_TOKEN_URL_OVERRIDE))$/;
/** Trust in a project would load its settings, an MCP server may hold a token that can push, and the rest lie elsewhere. */
const LEFT_OUT = ['projects', 'mcp_servers', 'notify', 'sqlite_home', 'log_dir', 'cli_auth_credentials_store'];
const FILE_SETTINGS = /^model_(instructions_file|catalog_json)$/;

const provider = v.object({
  env_key: words,
  env_http_headers: v.fallback(v.record(v.string(), v.string()), {}),
  requires_openai_auth: maybe(v.boolean()),
});
const providers = v.object({
  model_provider: v.fallback(v.string(), 'openai'),
  model_providers: v.fallback(v.record(v.string(), provider), {}),
});
const login = v.object({ tokens: maybe(v.object({})), OPENAI_API_KEY: words });

async function furnish(home: string, folder: string) {
  const settings = (await readSettings(join(folder, 'config.toml'), parse)) ?? {};
  const kept = Object.entries(settings)
    .filter(([key]) => !LEFT_OUT.includes(key))
    .map(([key, value]) => [key, FILE_SETTINGS.test(key) ? resolve(folder, String(value).replace(/^~/, '..')) : value]);
  await writeFile(join(home, 'config.toml'), stringify(Object.fromEntries(kept)));
  await linkExisting(folder, home, ['AGENTS.md', 'AGENTS.override.md', 'rules', 'agents']);
  return v.parse(providers, settings);
}

/** Chooses between the stored login and a key in the environment. */
async function openAiAccount({ config, env }: Owner, folder: string) {
  const stored = await readSettings(join(folder, 'auth.json'), (text) => v.parse(login, JSON.parse(text)));
  const key = env.CODEX_API_KEY || env.OPENAI_API_KEY;
  if (key && (config.billing === 'api-key' || !stored?.tokens)) {
    return { env: { CODEX_API_KEY: key }, billing: 'API key, metered', stored: false };
  }
  const billing = stored?.tokens ? 'ChatGPT login' : stored?.OPENAI_API_KEY ? 'API key, metered' : undefined;
  return { env: withheld(env, ['CODEX_API_KEY', 'OPENAI_API_KEY']), billing, stored: true };
}

export const codex: Program = {
  name: 'codex',
  package: '@openai/codex',
  // A login in the system's keyring is tied to the owner's own CODEX_HOME, and out of a sandbox's reach.
  login: 'codex login -c cli_auth_credentials_store=file',

  async settle(owner, home): Promise<Footing> {
    const folder = owner.env.CODEX_HOME || join(ownersHome(owner.env), '.codex');
    const { model_provider: name, model_providers } = await furnish(home, folder);
    const { env_key: key = '', env_http_headers = {}, requires_openai_auth } = model_providers[name] ?? {};
    const account =
      name === 'openai' || (requires_openai_auth && !key)
        ? await openAiAccount(owner, folder)
        : { env: {}, billing: key && !owner.env[key] ? undefined : `as the provider ${name} bills`, stored: false };
    const cloud = cloudCredentials(owner.env, /bedrock/.test(name) ? ['aws'] : []);
    return {
      env: {
        ...variables(owner.env, OWN, key, ...Object.values(env_http_headers), ...cloud.names),
        ...account.env,
        CODEX_HOME: home,
      },
      access: { readable: [folder, ...cloud.files] },
      ...(account.stored && { renewal: await shareLogin(join(folder, 'auth.json'), home) }),
      billing: account.billing,
    };
  },
};
