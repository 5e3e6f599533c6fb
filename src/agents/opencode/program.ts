import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { linkExisting, ownersHome, readSettings } from '../program/home.ts';
import type { Program } from '../program/types.ts';
import { type Cloud, cloudCredentials, variables, withheld } from '../program/variables.ts';

const OWN = /^OPENCODE_(CONFIG|DISABLE_|ENABLE_|EXPERIMENTAL|MODELS_)/;
const PROVIDERS =
  /^(OPENCODE|ANTHROPIC|OPENAI|OPENROUTER|GEMINI|GOOGLE_GENERATIVE_AI|AZURE|XAI|GROQ|MISTRAL|DEEPSEEK|CEREBRAS|TOGETHER|FIREWORKS|DEEPINFRA|MOONSHOT|ZHIPU|MINIMAX|DASHSCOPE|NVIDIA|OLLAMA|AI_GATEWAY)_(API_KEY|BASE_URL|RESOURCE_NAME)$/;
const CLOUD_PROVIDERS: [Cloud, string][] = [
  ['aws', 'amazon-bedrock'],
  ['google', 'google-vertex'],
];
const FOLDERS = { CONFIG: '.config', DATA: '.local/share', STATE: '.local/state', CACHE: '.cache' };
type Kind = keyof typeof FOLDERS;

const accounts = v.record(v.string(), v.looseObject({ type: v.string() }));
const keyOf = (provider: string) => `${provider.toUpperCase().replaceAll('-', '_')}_API_KEY`;

function billingOf(logins: string[], hasKeys: boolean) {
  if (logins.length === 0) return hasKeys ? 'API key, metered' : "as opencode's provider bills";
  return `login for ${logins.join(', ')}${hasKeys ? '; other providers by API key' : ''}`;
}

export const opencode: Program = {
  name: 'opencode',
  package: 'opencode-ai',
  login: 'opencode auth login',

  async settle({ config, env }, home) {
    const owners = (kind: Kind) => join(env[`XDG_${kind}_HOME`] || join(ownersHome(env), FOLDERS[kind]), 'opencode');
    const own = (kind: Kind) => join(home, FOLDERS[kind], 'opencode');
    const kinds = Object.keys(FOLDERS) as Kind[];
    for (const kind of kinds) await mkdir(own(kind), { recursive: true });
    await linkExisting(owners('CONFIG'), own('CONFIG'), await readdir(owners('CONFIG')).catch(() => []));
    await linkExisting(owners('CACHE'), own('CACHE'), ['bin']);
    for (const [kind, file] of [
      ['STATE', 'model.json'],
      ['CACHE', 'models.json'],
    ] as const) {
      if (existsSync(join(owners(kind), file))) await copyFile(join(owners(kind), file), join(own(kind), file));
    }

    const authFile = join(owners('DATA'), 'auth.json');
    const stored = Object.entries((await readSettings(authFile, (text) => v.parse(accounts, JSON.parse(text)))) ?? {});
    const byKey = (provider: string) => config.billing === 'api-key' && Boolean(env[keyOf(provider)]);
    const kept = stored.filter(([provider]) => !byKey(provider));
    const logins = kept.filter(([, { type }]) => type === 'oauth').map(([provider]) => provider);
    // opencode renews a login in place. A stored login always beats a key, so to use the key it must be left out.
    const linked = logins.length > 0 && kept.length === stored.length;
    if (linked) await linkExisting(owners('DATA'), own('DATA'), ['auth.json']);
    else
      await writeFile(
        join(own('DATA'), 'auth.json'),
        JSON.stringify(Object.fromEntries(kept.filter(([, { type }]) => type !== 'oauth'))),
      );

    const files = ['config.json', 'opencode.json', 'opencode.jsonc'].map((file) => join(owners('CONFIG'), file));
    const read = [...files, join(owners('STATE'), 'model.json'), env.OPENCODE_CONFIG ?? ''].map((file) =>
      readSettings(file, String),
    );
    const settings = [...(await Promise.all(read)), env.OPENCODE_CONFIG_CONTENT, JSON.stringify(config.profiles)].join(
      '\n',
    );
    // Its settings name further variables as {env:NAME}. Only those of providers are passed.
    const named = [...settings.matchAll(/"(?:apiKey|baseURL|model)"\s*:\s*"[^"]*?\{env:(\w+)\}/g)].map(
      ([, name = '']) => name,
    );
    const cloud = cloudCredentials(
      env,
      CLOUD_PROVIDERS.filter(([, id]) => settings.includes(id)).map(([name]) => name),
    );
    const passed = { ...variables(env, OWN, PROVIDERS, ...named, ...cloud.names), ...withheld(env, logins.map(keyOf)) };
    const hasKeys =
      kept.length > logins.length || Object.keys(passed).some((name) => name.endsWith('_KEY') && passed[name]);
    return {
      env: { ...passed, ...Object.fromEntries(kinds.map((kind) => [`XDG_${kind}_HOME`, join(home, FOLDERS[kind])])) },
      access: { readable: [owners('CONFIG'), ...cloud.files], writable: linked ? [authFile] : [] },
      billing: billingOf(linked ? logins : [], hasKeys),
    };
  },
};
