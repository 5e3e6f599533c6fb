import { expect, test } from 'vitest';
import { agentBench, LIMITS } from '../../../test/support/agent-bench.ts';
import { configWith } from '../../host/config/schema.ts';
import { createAgent } from '../create.ts';

const benchFor = (command: string, more = {}) => agentBench({ agent: { command }, ...more });

test('it gets the prompt on stdin and the schema in a file', async () => {
  const { run } = await benchFor('cat; cat "$MUSTER_SCHEMA" > "$MUSTER_RESULT"');
  const outcome = await run({ prompt: '/x $(date)', answerSchema: { type: 'string' } });
  expect(outcome).toMatchObject({ ending: 'finished', answer: { type: 'string' } });
  expect(outcome.text).toMatch(/^\/x \$\(date\)\n.*MUSTER_RESULT.*MUSTER_SCHEMA/s);
  expect((await (await benchFor('cat')).run()).text).toBe('Do the work.');
});

test('spend is read from its answer, and an earlier answer is never read again', async () => {
  const { run } = await benchFor('printf "$(cat)" > "$MUSTER_RESULT"');
  const spendOf = async (prompt: string) => (await run({ prompt })).spend;
  expect(await spendOf('\uFEFF{"usd": 0.5, "tokens": 7}\r\n')).toMatchObject({ usd: 0.5, tokens: 7, unpriced: 0 });
  expect(await spendOf('{"usage": {"usd": 0, "tokens": 9}}')).toMatchObject({ usd: 0, tokens: 9, unpriced: 0 });
  expect(await spendOf('{"usd": -4, "tokens": "many", "usage": 3}')).toMatchObject({ usd: 0, tokens: 0, unpriced: 1 });
  expect(await run({ prompt: '' })).not.toHaveProperty('answer');
});

test.each([
  ['echo oops >&2; exit 3', 'failed', /exited with code 3.\noops/],
  ['./README.md', 'failed', /could not be run/],
  ['echo \'{"usd": 2}\' > "$MUSTER_RESULT"; exit 1', 'over-budget', /passed its .1.00/],
  ['sleep 600', 'timeout', /did not finish in 0.3 s/],
])('%s is %s', async (command, ending, text) => {
  const limits = { ...LIMITS, usd: 1, ...(ending === 'timeout' && { totalMs: 300 }) };
  expect(await (await benchFor(command)).run({ limits })).toMatchObject({ ending, text: expect.stringMatching(text) });
});

test("it inherits the owner's variables, without push credentials and under the workspace's own", async () => {
  const kept = { MY_SCRIPT_MODE: 'fast', OPENAI_API_KEY: 'made-up' };
  const dropped = [
    'GH_TOKEN',
    'GITHUB_TOKEN',
    'SSH_AUTH_SOCK',
    'GIT_DIR',
    'NPM_TOKEN',
    'AWS_SECRET_ACCESS_KEY',
    'MUSTER_ACTOR',
    'MUSTER_SCHEMA',
    'PORT',
    'PWD',
    'npm_config_cache',
  ];
  const env = { ...kept, ...Object.fromEntries(dropped.map((name) => [name, 'the-owners'])) };
  const { run, workspace } = await benchFor('env > "$TMPDIR/env"', { env });
  await run({ env: { EXTRA: 'given' } });
  const seen = await workspace.readOutput(`${workspace.temp}/env`, 100_000);
  expect(seen).not.toContain('the-owners');
  for (const line of ['MY_SCRIPT_MODE=fast', 'OPENAI_API_KEY=made-up', 'EXTRA=given', `PWD=${workspace.dir}`])
    expect(seen).toContain(`${line}\n`);
});

test('a call after one that ruined the temp folder fails, and does not throw', async () => {
  const { run } = await benchFor('rm -r "$TMPDIR"', { protection: 'off' });
  await run();
  expect(await run()).toMatchObject({ ending: 'failed', text: expect.stringContaining('ENOENT') });
});

const probe = (command: string, PATH = '/usr/bin:/bin') =>
  createAgent({ name: 'command', agent: { command } }, { config: configWith(), env: { PATH } }).probe();

test.each(['no-such-agent --flag "$MUSTER_UNIT"', '/no/such/agent'])('the probe refuses %s', async (command) => {
  await expect(probe(command)).rejects.toMatchObject({ code: 'agent-missing' });
});

test.each([
  ['./agent.sh'],
  ['node_modules/.bin/agent'],
  ['MODE=fast sh agent.sh'],
  ['exit 0'],
  ['no-such-agent || sh other.sh'],
  ['"$HOME/my agent"'],
  ['~/agent'],
  ['work() { :; }\nwork'],
  ['in-the-project', 'bin:/usr/bin:/bin'],
])('the probe lets %j pass', async (...given: any[]) => {
  expect(await probe(given[0], given[1])).toHaveProperty('billing');
});
