import { inheritedEnvironment } from '../../host/workspace/environment.ts';
import { CACHE_VARIABLES } from '../../host/workspace/package-caches.ts';
import type { Owner } from '../types.ts';

const WITHHELD = [
  // They push code, publish packages or reach a cloud account.
  /^(GH|GITHUB|GITLAB|GLAB|GITEA|BITBUCKET|CI_JOB|CI_DEPLOY|CI_REGISTRY)_.*(TOKEN|PASSWORD|PAT)$/,
  /^(GH_|GIT_|SSH_|GPG_|ACTIONS_|TWINE_|TF_TOKEN_)/,
  /^(NPM|NODE_AUTH|YARN|PYPI|UV_PUBLISH|POETRY|CARGO_REGISTR|GEM_HOST|NUGET|DOCKER).*(TOKEN|AUTH|PASSWORD|KEY)/i,
  /^(AWS_(ACCESS_KEY|SECRET|SESSION_TOKEN|WEB_IDENTITY|CONTAINER)|(AZURE|ARM)_CLIENT_|CLOUDSDK_AUTH_)/,
  /^(GOOGLE_(APPLICATION_)?CREDENTIALS|KUBECONFIG|SYSTEM_ACCESSTOKEN|DBUS_SESSION_BUS_ADDRESS)$/,
  /^(CLOUDFLARE|CF|DIGITALOCEAN|FLY|HEROKU|NETLIFY|VERCEL|VAULT)_.*(TOKEN|KEY)$/,
  /^(MUSTER_|TEMPORAL_(API_KEY|TLS|GRPC_META))/,
  // They describe the owner's shell and checkout, or caches that the sandbox keeps apart: the workspace sets its own.
  /^(TMPDIR|TMP|TEMP|PORT|PWD|OLDPWD|INIT_CWD|SHLVL|_|XDG_RUNTIME_DIR)$/,
  /^(p?npm_|POETRY_VIRTUALENVS_|PIPENV_VENV_)/i,
  new RegExp(`^(${CACHE_VARIABLES.join('|')})$`),
  // They open up the session of an agent that started Muster.
  /^CLAUDE_CODE_(MESSAGING_|SESSION_|SSE_PORT)/,
];

/** What a command that the owner wrote inherits, beyond what the workspace passes on in its own way. */
export function ownVariables({ env, config }: Owner): Record<string, string> {
  const passedAnyway = inheritedEnvironment(env, config.env);
  const isKept = (name: string) => !(name in passedAnyway) && !WITHHELD.some((pattern) => pattern.test(name));
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value !== undefined && isKept(name) ? [[name, value]] : [])),
  );
}
