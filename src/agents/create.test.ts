import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { agentBench, LIMITS } from '../../test/support/agent-bench.ts';
import { askAgent } from './ask.ts';

test.each(['claude', 'codex'] as const)('%s works with no sandbox of Muster', async (agent) => {
  const script = () => [{ run: 'touch made.txt "$TMPDIR/scratch"' }];
  const { run, workspace } = await agentBench({ agent, script, protection: 'off' });
  expect((await run()).ending).toBe('finished');
  expect(readdirSync(workspace.dir).sort()).toEqual(['.git', 'README.md', 'made.txt']);
  expect(existsSync(join(workspace.temp, 'scratch'))).toBe(true);
});

test.each(['claude', 'codex'] as const)('%s answers a schema that is no object', async (program) => {
  const answer = [{ url: 'https://example.com' }];
  const { agent, workspace } = await agentBench({ agent: program, script: () => ({ answer }) });
  const schema = v.array(v.object({ url: v.pipe(v.string(), v.url()), rank: v.optional(v.number(), 1) }));
  const task = { role: 'planner', prompt: 'List them.', readOnly: true, limits: LIMITS };
  expect(await askAgent({ agent, workspace, task, schema })).toMatchObject({ answer: [{ ...answer[0], rank: 1 }] });
});

test.each(['claude', 'codex'] as const)('%s does not wait on a dead endpoint past the idle limit', async (agent) => {
  const { run, model } = await agentBench({ agent, env: { CLAUDE_CODE_MAX_RETRIES: '10' } });
  await model.stop();
  expect((await run({ limits: { ...LIMITS, idleMs: 2000 } })).ending).toBe('idle');
});

test.each(['claude', 'opencode'] as const)('the dollar limit ends %s', async (agent) => {
  const { run } = await agentBench({ agent, script: ({ results }) => ({ run: `echo ${results.length}` }) });
  const { ending, spend } = await run({ limits: { ...LIMITS, usd: 0.002 } });
  expect(ending).toBe('over-budget');
  expect(spend.usd).toBeGreaterThanOrEqual(0.002);
});

test.each(['claude', 'codex'] as const)(
  '%s, interrupted in a command by the time limit, has not finished',
  async (agent) => {
    const { run } = await agentBench({ agent, script: () => [{ run: 'sleep 600' }] });
    expect((await run({ limits: { ...LIMITS, totalMs: 1500 } })).ending).toBe('timeout');
  },
);

test('any ACP command builds, with the model of its profile', async () => {
  const { run, workspace, model } = await agentBench({
    agent: { acp: 'gemini --acp' },
    program: 'gemini',
    model: 'gemini-2.5-pro',
    script: () => [
      { tool: 'write_file', args: { file_path: 'made.txt', content: 'Made.' } },
      { answer: { done: true } },
    ],
  });
  expect(await run({ answerSchema: { type: 'object' } })).toMatchObject({ ending: 'finished', answer: { done: true } });
  expect(existsSync(join(workspace.dir, 'made.txt'))).toBe(true);
  expect(model.requests[0].model).toBe('gemini-2.5-pro');
});

test.each([
  ['echo Usage: not an agent; exit 2', /exited with code 2.\nUsage/],
  ['./no-such-agent', /not found/],
])('the ACP command %j fails with its own words', async (acp, text) => {
  expect(await (await agentBench({ agent: { acp } })).run()).toMatchObject({
    ending: 'failed',
    text: expect.stringMatching(text),
  });
});
