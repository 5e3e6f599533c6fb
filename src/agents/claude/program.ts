import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { lineReader, words } from '../events.ts';
import { inPrivateHome, linkExisting, ownersHome, readSettings } from '../program/home.ts';
import { inquire } from '../program/inquire.ts';
import type { Program } from '../program/types.ts';
import { type Cloud, cloudCredentials, variables, withheld } from '../program/variables.ts';

// Not all of CLAUDE_CODE_*: when Claude Code starts Muster, the rest describe and open up the owner's session.
const OWN = [
  /^(ANTHROPIC_|DISABLE_(AUTOUPDATER|TELEMETRY|ERROR_REPORTING|PROMPT_CACHING))/,
  /^(API_TIMEOUT_MS|MAX_THINKING_TOKENS|BASH_(DEFAULT|MAX)_\w+)$/,
  /^CLAUDE_CODE_(USE_|MAX_|DISABLE_|CLIENT_|PROXY_|API_KEY_HELPER|EFFORT_LEVEL|SKIP_\w+_AUTH$|OAUTH_TOKEN$)/,
];
const CLOUD_SWITCHES: Record<Cloud, string> = { aws: 'BEDROCK', google: 'VERTEX', azure: 'FOUNDRY' };

const jsonObject = (text: string) => v.parse(v.record(v.string(), v.unknown()), JSON.parse(text));
const readStatus = lineReader(v.object({ loggedIn: v.boolean(), authMethod: words, apiProvider: words }));

/** Copies the owner's settings, without their MCP servers and plugins: those may hold a token that can push. */
async function furnish(home: string, folder: string, stateFile: string) {
  const { enabledPlugins: _plugins, ...settings } =
    (await readSettings(join(folder, 'settings.json'), jsonObject)) ?? {};
  const { mcpServers: _servers, projects: _projects, ...state } = (await readSettings(stateFile, jsonObject)) ?? {};
  await writeFile(join(home, 'settings.json'), JSON.stringify(settings));
  await writeFile(join(home, '.claude.json'), JSON.stringify(state));
  await linkExisting(folder, home, ['CLAUDE.md', 'rules']);
  return v.parse(v.fallback(v.record(v.string(), v.unknown()), {}), settings.env);
}

function billingOf(status: ReturnType<typeof readStatus>) {
  if (!status) return 'unknown';
  if (!status.loggedIn) return undefined;
  if (status.apiProvider !== 'firstParty') return `metered by ${status.apiProvider}`;
  return /key/.test(status.authMethod) ? 'API key, metered' : 'Claude login';
}

export const claude: Program = {
  name: 'claude',
  package: '@anthropic-ai/claude-code',
  login: 'claude auth login',

  async settle(owner, home, path) {
    const { config, env: owners } = owner;
    const folder = owners.CLAUDE_CONFIG_DIR || join(ownersHome(owners), '.claude');
    const stateFile = join(owners.CLAUDE_CONFIG_DIR || ownersHome(owners), '.claude.json');
    const switches = { ...owners, ...(await furnish(home, folder, stateFile)) };
    const clouds = (Object.keys(CLOUD_SWITCHES) as Cloud[]).filter((cloud) =>
      /^(1|true|yes|on)$/i.test(String(switches[`CLAUDE_CODE_USE_${CLOUD_SWITCHES[cloud]}`])),
    );
    const cloud = cloudCredentials(owners, clouds);
    const withKey = {
      ...variables(owners, ...OWN, ...cloud.names),
      CLAUDE_CONFIG_DIR: home,
      // The login stays where the owner's sessions keep it. Empty means the usual place, the macOS keychain included.
      CLAUDE_SECURESTORAGE_CONFIG_DIR: owners.CLAUDE_SECURESTORAGE_CONFIG_DIR ?? owners.CLAUDE_CONFIG_DIR ?? '',
      DISABLE_AUTOUPDATER: '1',
    };
    const withoutKey = { ...withKey, ...withheld(owners, ['ANTHROPIC_API_KEY']) };
    const hasKey = Boolean(owners.ANTHROPIC_API_KEY) && clouds.length === 0;
    const access = { readable: [folder, ...cloud.files] };
    const byKey = { env: withKey, access, billing: 'API key, metered' };
    if (hasKey && config.billing === 'api-key') return byKey;

    // Asking also renews a login that is near its end. The confined program cannot, as that takes write access to the
    // folder that holds the owner's hooks; it reads the new token from there. No worker can reach this second home.
    const ask = () =>
      inPrivateHome(tmpdir(), async (apart) => {
        await furnish(apart, folder, stateFile);
        const asked = await inquire([path, 'auth', 'status'], apart, owner, {
          ...withoutKey,
          CLAUDE_CONFIG_DIR: apart,
        });
        return readStatus(asked.stdout);
      });
    const status = await ask();
    if (hasKey && status?.loggedIn === false) return byKey;
    // Seatbelt opens the keychain, where macOS has the login or a stored key, only to a process with writable state.
    const footing = { env: withoutKey, access: { ...access, writable: [home] }, billing: billingOf(status) };
    return status?.authMethod === 'claude.ai' ? { ...footing, renewal: { everyMs: 60_000, step: ask } } : footing;
  },
};
