const WITHHELD = [
  // They push code, publish packages or reach a cloud account.
  /^(GH|GITHUB|GITLAB|GLAB|GITEA|BITBUCKET|CI_JOB|CI_DEPLOY|CI_REGISTRY)_.*(TOKEN|PASSWORD|PAT)$/,
  /^(GH_|GIT_|SSH_|GPG_|ACTIONS_|TWINE_|TF_TOKEN_)/,
  /^(NPM|NODE_AUTH|YARN|PYPI|UV_PUBLISH|POETRY|CARGO_REGISTR|GEM_HOST|NUGET|DOCKER).*(TOKEN|AUTH|PASSWORD|KEY)/i,
  /^(AWS_(ACCESS_KEY|SECRET|SESSION_TOKEN|WEB_IDENTITY|CONTAINER)|(AZURE|ARM)_CLIENT_|CLOUDSDK_AUTH_)/,
  /^(GOOGLE_(APPLICATION_)?CREDENTIALS|KUBECONFIG|SYSTEM_ACCESSTOKEN|DBUS_SESSION_BUS_ADDRESS)$/,
  /^(CLOUDFLARE|CF|DIGITALOCEAN|FLY|HEROKU|NETLIFY|VERCEL|VAULT)_.*(TOKEN|KEY)$/,
  /^MUSTER_/,
  // They describe the owner's shell and checkout; the workspace sets its own.
  /^(TMPDIR|TMP|TEMP|PORT|PWD|OLDPWD|PATH|INIT_CWD|SHLVL|_)$/,
];

/** What a command that the owner wrote inherits: their own variables, without those that could push or publish. */
export const inheritedEnvironment = (env: NodeJS.ProcessEnv): Record<string, string> =>
  Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value === undefined || WITHHELD.some((pattern) => pattern.test(name)) ? [] : [[name, value]],
    ),
  );
