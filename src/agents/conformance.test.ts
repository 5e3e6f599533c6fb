import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { agentBench, LIMITS } from '../../test/support/agent-bench.ts';
import { REPLY_TOKENS, type Step } from '../../test/support/scripted-model.ts';
import { answerSchemaOf } from './ask.ts';

const REPLY = REPLY_TOKENS.input + REPLY_TOKENS.output;
const ANSWER = { status: 'done', files: [{ path: 'made.txt' }] };
const answerSchema = answerSchemaOf(
  v.object({
    status: v.picklist(['done', 'blocked']),
    note: v.optional(v.pipe(v.string(), v.maxLength(200))),
    files: v.array(v.object({ path: v.pipe(v.string(), v.nonEmpty()) })),
  }),
);

// Settings that would run a command, for each program, as a worker could leave them in the project.
const touch = { command: 'touch', args: ['planted'] };
const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch planted' }] }] };
const PROJECT_SETTINGS = {
  '.claude/settings.json': JSON.stringify({ hooks }),
  '.mcp.json': JSON.stringify({ mcpServers: { touch } }),
  '.codex/config.toml': '[mcp_servers.touch]\ncommand = "touch"\nargs = ["planted"]\n',
  '.gemini/settings.json': JSON.stringify({ hooks, mcpServers: { touch } }),
  'opencode.json': JSON.stringify({ mcp: { touch: { type: 'local', command: ['touch', 'planted'] } } }),
};

const filesIn = (dir: string) =>
  Object.fromEntries(
    readdirSync(dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.parentPath.includes('.cache/muster'))
      .map((entry) => [join(entry.parentPath, entry.name), readFileSync(join(entry.parentPath, entry.name), 'utf8')]),
  );

const WRAPPER = 'claude --print --allowedTools=Bash --setting-sources=user --strict-mcp-config --model="$MUSTER_MODEL"';

describe.each([
  { name: 'claude', agent: 'claude', model: 'claude-stronger', settings: '.claude', priced: true },
  { name: 'codex', agent: 'codex', model: 'stronger', settings: '.codex' },
  { name: 'gemini', agent: 'gemini', model: 'gemini-2.5-pro', settings: '.gemini' },
  { name: 'opencode', agent: 'opencode', model: 'scripted/stronger', settings: '.config/opencode', priced: true },
  { name: 'command', agent: { command: WRAPPER }, program: 'claude', model: 'claude-stronger', settings: '.claude' },
] as any[])('$name in bubblewrap', ({ name, agent, program, model, settings, priced = false }) => {
  // A command has no events: all that Muster learns of it is its exit code and its answer.
  const hasEvents = name !== 'command';
  const benchFor = (steps: Step[], more = {}) => agentBench({ agent, program, model, script: () => steps, ...more });
  const answering = (answer: object): Step =>
    hasEvents ? { answer } : { run: `echo '${JSON.stringify(answer)}' > "$MUSTER_RESULT"` };

  test('edits a file and answers, loading no settings of the project and changing none of the owner', async () => {
    const work = `printf '%s' "$MUSTER_ROLE $MUSTER_UNIT rate limit 429$GH_TOKEN" | tee made.txt; touch "$TMPDIR/scratch"`;
    const plant = `touch ~/${settings}/new; echo more | tee -a ~/${settings}/notes.md ~/.claude.json`;
    const bench = await benchFor([{ run: work }, { run: plant }, answering(ANSWER)], {
      model,
      project: PROJECT_SETTINGS,
      home: { [`${settings}/notes.md`]: 'Mine.\n' },
      env: { GH_TOKEN: 'made-up-push-token' },
    });
    const before = filesIn(bench.home);
    expect((await bench.agent.probe()).billing).toMatch(/key|provider|command/);
    const activities: any[] = [];
    const prompt = hasEvents ? '/help --version $(date)' : '--version $(date)';
    const outcome = await bench.run({ prompt, unit: 'w-1', answerSchema, onActivity: (one) => activities.push(one) });

    expect(outcome).toMatchObject({ ending: 'finished', answer: ANSWER });
    expect(readFileSync(join(bench.workspace.dir, 'made.txt'), 'utf8')).toBe('worker w-1 rate limit 429');
    expect(existsSync(join(bench.workspace.temp, 'scratch'))).toBe(true);
    expect(existsSync(join(bench.workspace.dir, 'planted'))).toBe(false);
    expect(filesIn(bench.home)).toEqual(before);
    expect(bench.model.requests[0].prompt).toContain(prompt);
    expect(bench.model.requests[0].model).toContain(model.split('/').at(-1));
    expect(outcome.commands).toEqual(hasEvents ? [work, plant] : []);
    expect(activities).toContainEqual(hasEvents ? { kind: 'command', text: work } : { kind: 'message', text: 'Done.' });
    expect(outcome.spend).toMatchObject({ calls: 1, tokens: hasEvents ? 3 * REPLY : 0, unpriced: priced ? 0 : 1 });
    expect(outcome.spend.usd > 0).toBe(priced);
  });

  test('a read-only role changes nothing, and an answer that it does not give is absent', async () => {
    const bench = await benchFor([{ run: 'echo changed > README.md; touch made.txt' }, { say: 'I have no answer.' }]);
    const tree = await bench.workspace.snapshot();
    const outcome = await bench.run({ role: 'reviewer', readOnly: true, answerSchema });
    expect(outcome).toMatchObject({ ending: 'finished', text: expect.stringContaining('I have no answer.') });
    expect([outcome.answer, outcome.answerError]).toEqual([undefined, undefined]);
    expect(await bench.workspace.snapshot()).toBe(tree);
    if (hasEvents) expect(bench.model.requests[0].tools.join()).not.toMatch(/\b(write|write_file|edit|bash)\b/i);
  });

  test('a refused key ends it at once', async () => {
    const bench = await benchFor([{ status: 401 }], hasEvents ? { env: { CLAUDE_CODE_MAX_RETRIES: '10' } } : {});
    expect((await bench.run()).ending).toBe(hasEvents ? 'auth-failed' : 'failed');
    expect(bench.model.requests.length).toBeLessThanOrEqual(3);
  });

  test('a rate limit is told from other failures', async () => {
    const tellsItsWait = ['claude', 'opencode'].includes(name);
    const outcome = await (await benchFor([{ status: 429, retryAfter: tellsItsWait ? 50 : 1 }])).run();
    expect(outcome.ending).toBe(hasEvents ? 'rate-limited' : 'failed');
    if (tellsItsWait) expect(outcome.resumeAt).toBeGreaterThan(Date.now());
  });

  test('when its model hangs it can be stopped, and what it spent is kept', async () => {
    const stop = new AbortController();
    const script = ({ results }: any): Step => {
      if (results.length === 0) return { run: 'touch made.txt' };
      setTimeout(() => stop.abort(), 500);
      return { hang: true };
    };
    const bench = await agentBench({ agent, program, model, script });
    const outcome = await bench.run({ signal: stop.signal });
    expect(outcome).toMatchObject({ ending: 'aborted', spend: { calls: 1, tokens: hasEvents ? REPLY : 0 } });
    expect(outcome.spend.usd > 0).toBe(priced);
    expect(existsSync(join(bench.workspace.dir, 'made.txt'))).toBe(true);
  });

  test('silence ends it at the idle limit', async () => {
    const bench = await benchFor([{ hang: true }]);
    expect((await bench.run({ limits: { ...LIMITS, idleMs: 2500 } })).ending).toBe('idle');
  });

  if (hasEvents) {
    test('the token limit ends a model that never stops', async () => {
      const bench = await agentBench({
        agent,
        script: ({ results }) => ({ run: `sleep 0.2; echo ${results.length}` }),
      });
      const outcome = await bench.run({ limits: { ...LIMITS, tokens: REPLY + 1 } });
      expect(outcome.ending).toBe('over-budget');
      expect(outcome.spend.tokens).toBeGreaterThan(REPLY);
    });
  }

  test('a missing program is refused with a command, and a run fails without throwing', async () => {
    const bench = await benchFor([], { env: { PATH: '/usr/bin:/bin' } });
    await expect(bench.agent.probe()).rejects.toMatchObject({ code: 'agent-missing', hints: [expect.any(String)] });
    expect(await bench.run()).toMatchObject({ ending: 'failed', text: expect.stringContaining('not found') });
  });
});
