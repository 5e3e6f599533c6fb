import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeFiles } from './scratch.ts';

export type Program = 'claude' | 'codex' | 'gemini' | 'opencode';

const INSTALLED = fileURLToPath(new URL('../programs/node_modules/.bin', import.meta.url));
export const MADE_UP_KEY = 'made-up-key';

const SET_UP: Record<Program, (url: string) => { files?: Record<string, string>; env: Record<string, string> }> = {
  claude: (url) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: MADE_UP_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
    },
  }),
  codex: (url) => ({
    files: {
      '.codex/config.toml': `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false

[model_providers.scripted]
name = "Scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 1
`,
    },
    env: { SCRIPTED_KEY: MADE_UP_KEY },
  }),
  gemini: (url) => ({
    files: {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        model: { name: 'gemini-2.5-flash' },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
      }),
    },
    env: { GEMINI_API_KEY: MADE_UP_KEY, GOOGLE_GEMINI_BASE_URL: url },
  }),
  opencode: (url) => ({
    files: {
      '.npmrc': 'offline=true\n',
      '.config/opencode/opencode.json': JSON.stringify({
        $schema: 'https://opencode.ai/config.json',
        model: 'scripted/scripted',
        enabled_providers: ['scripted'],
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: '{env:SCRIPTED_KEY}' },
            models: { scripted: { cost: { input: 1, output: 5 } }, stronger: { cost: { input: 5, output: 25 } } },
          },
        },
      }),
    },
    env: {
      SCRIPTED_KEY: MADE_UP_KEY,
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    },
  }),
};

/** A folder with this program and Node's commands only: the folder that Node came in may hold the machine's agents. */
function binFolder(program: Program, home: string) {
  const installed = join(INSTALLED, program);
  if (!existsSync(installed)) throw new Error(`${program} is not installed. Run: npm ci --prefix test/programs`);
  const bin = join(home, 'bin');
  mkdirSync(bin, { recursive: true });
  const beside = (name: string) => join(process.execPath, '..', name);
  const links = { [program]: installed, node: process.execPath, npm: beside('npm'), npx: beside('npx') };
  for (const [name, target] of Object.entries(links)) {
    if (existsSync(target) && !existsSync(join(bin, name))) symlinkSync(target, join(bin, name));
  }
  return bin;
}

/** Sets up a scratch HOME, and gives the whole environment under which the real program talks to the scripted model. */
export function programEnvironment(program: Program, model: { url: string }, home: string): Record<string, string> {
  const { files = {}, env } = SET_UP[program](model.url);
  writeFiles(home, files);
  return {
    HOME: home,
    PATH: `${binFolder(program, home)}:/usr/bin:/bin`,
    LANG: 'C.UTF-8',
    // A request meant for any other host ends at the scripted server too.
    HTTPS_PROXY: model.url,
    NO_PROXY: '127.0.0.1,localhost',
    ...env,
  };
}
