import { readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { basename, isAbsolute, join } from 'node:path';
import { entryAt, isVirtualenv, isWithin } from '../git/paths.ts';
import { git, records } from '../git/run.ts';
import type { Repository } from '../git/types.ts';
import { type Environment, homeOf, musterPlaces, xdgFolder } from '../workspace/places.ts';

const words = (text: string) => text.trim().split(/\s+/);

const IN_HOME = [
  ...words(`.ssh .git-credentials .git-credential-cache .netrc .gnupg .aws .azure .kube .docker .oci .vault-token
    .terraform.d/credentials.tfrc.json .pypirc .gem/credentials .cargo/credentials .cargo/credentials.toml .pgpass
    .my.cnf .gradle/gradle.properties .m2/settings-security.xml .password-store .1password .fly .Xauthority .env
    .bash_history .zsh_history .mozilla .claude .claude.json .claude.json.backup .codex .gemini .cursor .copilot`),
  'Library/Cookies',
  'Library/Application Support/Google/Chrome',
  'Library/Application Support/Firefox',
];
const IN_XDG = [
  {
    variable: 'XDG_CONFIG_HOME',
    usual: '.config',
    names: words(`muster gh hub glab-cli git/credentials gcloud op doctl rclone sops netlify github-copilot claude
      opencode google-chrome chromium containers/auth.json pypoetry/auth.toml composer/auth.json temporalio`),
  },
  { variable: 'XDG_DATA_HOME', usual: '.local/share', names: words('opencode keyrings kwalletd uv/credentials') },
  { variable: 'XDG_CACHE_HOME', usual: '.cache', names: words('muster git/credential huggingface/token') },
];
const NAMED_BY = words(`CLAUDE_CONFIG_DIR CODEX_HOME GH_CONFIG_DIR GNUPGHOME NETRC DOCKER_CONFIG KUBECONFIG XAUTHORITY
  AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS SSH_AUTH_SOCK TEMPORAL_TLS_CLIENT_KEY_PATH`);

function accountHome() {
  try {
    return [userInfo().homedir];
  } catch {
    // A container may run under an id that has no account.
    return [];
  }
}

/** Where Muster, agents and common tools keep what lets someone act as the user. */
export function credentialPaths(env: Environment): string[] {
  const homes = [...new Set([homeOf(env), ...accountHome()])];
  const xdg = IN_XDG.flatMap(({ variable, usual, names }) =>
    [xdgFolder(env, variable, usual), ...homes.map((home) => join(home, usual))].flatMap((folder) =>
      names.map((name) => join(folder, name)),
    ),
  );
  const named = NAMED_BY.flatMap((name) => env[name]?.split(':') ?? []).filter(isAbsolute);
  const cargo = env.CARGO_HOME ? [join(env.CARGO_HOME, 'credentials.toml')] : [];
  const inHomes = homes.flatMap((home) => IN_HOME.map((name) => join(home, name)));
  return [...new Set([...Object.values(musterPlaces(env)), ...inHomes, ...xdg, ...named, ...cargo])];
}

const SECRET_NAME =
  /^\.(env|npmrc$|netrc$|pypirc$|dev\.vars|mcp\.json$)|secret|credential|password|(^|[._-])(tokens?|keys?)([._-]|$)|service.?account|^id_[a-z0-9]+$|\.(env|pem|p12|pfx|jks|keystore|tfvars|tfstate)$|\.local\.(json|ya?ml|toml)$/i;

/** Ignored or untracked files of the owner's checkout that are named as secrets are. */
export async function checkoutSecrets(repository: Repository): Promise<string[]> {
  const list = (...flags: string[]) => git(repository, ['ls-files', '-z', '--others', '--exclude-standard', ...flags]);
  const [ignored, untracked] = await Promise.all([list('--ignored', '--directory'), list()]);
  return [
    ...records(ignored).filter((path) => SECRET_NAME.test(basename(path))),
    ...records(untracked).filter((path) => basename(path).startsWith('.env')),
  ]
    .map((path) => join(repository.root, path))
    .filter((path) => !isVirtualenv(path));
}

// Tests may need a local database, and programs look up names and users through these.
const SERVICES = /postgres|\.s\.PGSQL|mysql|mariadb|redis|valkey|mongo|nscd|\/resolve\/|\/userdb\/|\/sss\/|nix\/daemon/;

/** The sockets on which something listens: agents, multiplexers, container engines, editors. */
export function sessionSockets(except: string): string[] {
  if (!entryAt('/proc/net/unix')) return [];
  const bound = readFileSync('/proc/net/unix', 'utf8').match(/(?<= )\/.*/g) ?? [];
  return [...new Set(bound)].filter((path) => !SERVICES.test(path) && !isWithin(except, path));
}
