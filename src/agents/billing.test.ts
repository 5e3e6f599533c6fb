import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { agentBench } from '../../test/support/agent-bench.ts';
import { MADE_UP_KEY } from '../../test/support/agent-programs.ts';
import { scratchDir, writeFiles } from '../../test/support/scratch.ts';

const claudeLogin = (accessToken: string, expiresAt = 4e12) =>
  JSON.stringify({
    claudeAiOauth: { accessToken, refreshToken: 'made-up', expiresAt, scopes: ['user:inference'] },
  });

const madeUpJwt = (claims: object) => ['e30', Buffer.from(JSON.stringify(claims)).toString('base64url'), 'x'].join('.');
const ID_TOKEN = madeUpJwt({
  'https://api.openai.com/auth': {
    chatgpt_account_id: 'made-up',
    chatgpt_user_id: 'made-up',
    chatgpt_plan_type: 'plus',
  },
});
const codexLogin = (access_token: string) =>
  JSON.stringify({
    tokens: { id_token: ID_TOKEN, access_token, refresh_token: 'made-up', account_id: 'made-up' },
    last_refresh: new Date().toISOString(),
  });

/** Has the scripted provider take OpenAI's own login or key. */
function useOpenAiAccount(home: string, url: string) {
  const config = readFileSync(join(home, '.codex/config.toml'), 'utf8').replace(
    /env_key.*/,
    'requires_openai_auth = true',
  );
  writeFiles(home, { '.codex/config.toml': `chatgpt_base_url = "${url}/elsewhere"\n${config}` });
}

describe.each([
  { agent: 'claude', home: { '.claude/.credentials.json': claudeLogin('made-up-login') }, key: 'ANTHROPIC_API_KEY' },
  { agent: 'codex', home: { '.codex/auth.json': codexLogin('made-up-login') }, key: 'OPENAI_API_KEY' },
] as any[])('$agent', ({ agent, home, key }) => {
  async function benchWith(given: any) {
    const bench = await agentBench({ agent, env: { [key]: MADE_UP_KEY }, script: () => [{ run: 'env' }], ...given });
    if (agent === 'codex') useOpenAiAccount(bench.home, bench.model.url);
    return bench;
  }

  test('with a login and a key, it uses the login and never sees the key', async () => {
    const { agent, run, model } = await benchWith({ home, config: { env: [key] } });
    expect((await agent.probe()).billing).toMatch(/login/);
    expect((await run()).ending).toBe('finished');
    expect(new Set(model.credentials)).toEqual(new Set(['made-up-login']));
    expect(model.requests[1].results[0]).toContain('MUSTER_ROLE=worker');
    expect(model.requests[1].results[0]).not.toContain(MADE_UP_KEY);
  });

  test('it uses the key by choice', async () => {
    const { agent, run, model } = await benchWith({ home, config: { billing: 'api-key' } });
    expect((await agent.probe()).billing).toBe('API key, metered');
    expect((await run()).ending).toBe('finished');
    expect(new Set(model.credentials)).toEqual(new Set([MADE_UP_KEY]));
  });

  test('with neither, it is refused before any request', async () => {
    const { agent, run, model } = await benchWith({ env: { [key]: undefined } });
    await expect(agent.probe()).rejects.toMatchObject({
      code: 'agent-logged-out',
      hints: [expect.stringContaining('login')],
    });
    expect(await run()).toMatchObject({ ending: 'auth-failed', spend: { calls: 0 } });
    expect(model.requests).toEqual([]);
  });
});

/** A proxy on loopback that forwards nothing, and itself answers as Claude's token service. */
async function claudeTokenService(renewed: object) {
  const dir = scratchDir();
  const request =
    'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=DNS:*.claude.com';
  execFileSync('openssl', request.split(' '), { cwd: dir, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(dir, name)));
  const service = createTlsServer({ key, cert }, (_, response) => response.end(JSON.stringify(renewed)));
  const proxy = createServer().on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    service.emit('connection', socket);
  });
  onTestFinished(() => void proxy.close());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return { HTTPS_PROXY: `http://127.0.0.1:${(proxy.address() as any).port}`, NODE_EXTRA_CA_CERTS: join(dir, 'cert') };
}

test("an expired Claude login is renewed in the owner's folder, which the agent cannot write", async () => {
  const { run, home, model } = await agentBench({
    agent: 'claude',
    home: { '.claude/.credentials.json': claudeLogin('made-up-old', 1000) },
    env: await claudeTokenService({
      access_token: 'made-up-new',
      refresh_token: 'made-up-next',
      expires_in: 28_800,
      scope: 'user:inference',
    }),
    script: () => [{ run: 'test -w ~/.claude || echo read-only' }],
  });
  expect((await run()).ending).toBe('finished');
  expect(new Set(model.credentials)).toEqual(new Set(['made-up-new']));
  expect(readFileSync(join(home, '.claude/.credentials.json'), 'utf8')).toContain('made-up-next');
  expect(model.requests[1].results[0]).toBe('read-only');
});

test('Claude Code takes up a token that was renewed outside the sandbox while it ran', async () => {
  const bench: any = await agentBench({
    agent: 'claude',
    home: { '.claude/.credentials.json': claudeLogin('made-up-old'), '.claude/next': claudeLogin('made-up-new') },
    script({ results }) {
      if (results.length > 0)
        return bench.model.credentials.at(-1) === 'made-up-new' ? { say: 'Done.' } : { status: 401 };
      renameSync(join(bench.home, '.claude/next'), join(bench.home, '.claude/.credentials.json'));
      return { run: 'true' };
    },
  });
  expect(await bench.run()).toMatchObject({ ending: 'finished', text: 'Done.' });
  expect(bench.model.credentials[0]).toBe('made-up-old');
});

test("a login that Codex renews in the sandbox reaches the owner's file", async () => {
  const renewed = { id_token: ID_TOKEN, access_token: 'made-up-new', refresh_token: 'made-up-next' };
  const tokens = createServer((_, response) => response.end(JSON.stringify(renewed))).listen(0, '127.0.0.1');
  onTestFinished(() => void tokens.close());
  await once(tokens, 'listening');
  const bench: any = await agentBench({
    agent: 'codex',
    home: { '.codex/auth.json': codexLogin('made-up-old') },
    env: { CODEX_REFRESH_TOKEN_URL_OVERRIDE: `http://127.0.0.1:${(tokens.address() as any).port}` },
    script: () => (bench.model.credentials.includes('made-up-new') ? { say: 'Done.' } : { status: 401 }),
  });
  useOpenAiAccount(bench.home, bench.model.url);
  expect(await bench.run()).toMatchObject({ ending: 'finished', text: 'Done.' });
  expect(JSON.parse(readFileSync(join(bench.home, '.codex/auth.json'), 'utf8')).tokens).toMatchObject(renewed);
});

const geminiLogin = { '.gemini/oauth_creds.json': '{}' };
const opencodeLogin = { '.local/share/opencode/auth.json': '{"openai": {"type": "oauth"}}' };
const openAiKey = { OPENAI_API_KEY: MADE_UP_KEY, SCRIPTED_KEY: undefined };

test.each([
  ['gemini', 'login', geminiLogin, {}, 'Google login'],
  ['gemini', 'api-key', geminiLogin, {}, 'API key, metered'],
  ['opencode', 'login', opencodeLogin, openAiKey, 'login for openai'],
  ['opencode', 'api-key', opencodeLogin, openAiKey, 'API key, metered'],
])('%s with both, and billing: %s', async (agent: any, billing, home, env, expected) => {
  const bench = await agentBench({ agent, home, env, config: { billing } as any });
  expect(await bench.agent.probe()).toEqual({ billing: expected });
});

test('settings that cannot be read are named, and not quoted', async () => {
  const { agent } = await agentBench({ agent: 'codex', home: { '.codex/config.toml': 'token = made-up-secret' } });
  const message = expect.stringMatching(/config.toml cannot be read: its syntax or shape is wrong.$/);
  await expect(agent.probe()).rejects.toMatchObject({ code: 'agent-settings', message });
});
