import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { COMMANDS } from '../src/commands/table.ts';
import { mcpClient } from './support/mcp-client.ts';
import { musterIn, scratchProject } from './support/muster.ts';
import { scratchDir, scratchRepository, writeFiles } from './support/scratch.ts';

const forAgents = COMMANDS.filter(({ reach }) => reach === 'worker' || reach === 'agent').map(({ name }) => name);

test('the default tools are few, every command for agents is in reach, and none of the owner', async () => {
  const muster = await scratchProject();
  const { request, call, hello } = await mcpClient(muster);
  const { tools } = await request('tools/list');
  // Tokenizers make a token of about four characters of this JSON; a token for 3.3 leaves a margin.
  expect((JSON.stringify(tools).length + hello.instructions.length) / 3.3).toBeLessThan(2500);
  expect(tools.map(({ name }: any) => name)).toEqual(
    expect.arrayContaining(['context', 'work_start', 'work_done', 'other']),
  );

  const listed = (await call('other')).content[0].text.split('\n').map((line: string) => line.split(':')[0]);
  expect(listed).toEqual(forAgents);
  expect((await call('other', { name: 'runbook add', help: true })).content[0].text).toContain(
    '"stage":{"type":"array"',
  );
  for (const { name } of COMMANDS.filter(({ name }) => !forAgents.includes(name)))
    expect((await call('other', { name })).structuredContent.error.code, name).toBe('not-available');

  const all = await (await mcpClient(muster, { args: ['--all'] })).request('tools/list');
  expect(all.tools.map(({ name }: any) => name.replaceAll('_', ' '))).toEqual(forAgents);
});

test('a command gives the same result and the same refusal through the CLI and MCP', async () => {
  const env = { MUSTER_ACTOR: 'ada' };
  const cli = await scratchProject(undefined, {}, env);
  const { id } = await cli.data(
    'work',
    'add',
    'Ship',
    '--criteria',
    'Built',
    '--criteria',
    'Liked',
    '--owner',
    'c2 person',
  );
  const twin = join(scratchDir(), 'project');
  cpSync(cli.root, twin, { recursive: true });
  const { call } = await mcpClient({ root: twin, home: cli.home }, { env });

  const calls: [string, Record<string, unknown>][] = [
    ['work add', { outcome: '-- "x" $(y)\x1b', criteria: ['a', 'b'], check: ['c1 true'], priority: 1 }],
    ['work add', { outcome: 'x', check: ['c1 true'] }],
    ['work add', { outcome: ' ' }],
    ['work add', { outcome: 'x', priority: 1000 }],
    ['work add', { outcome: `ghp_${'a'.repeat(36)}` }],
    ['work start', { id }],
    ['work start', { id }],
    ['work cover', { id, criterion: 'c1' }],
    ['work cover', { id, criterion: 'c1', why: 'Seen' }],
    ['work cover', { id, criterion: 'c2', why: 'The owner said so' }],
    ['work done', { id, report: 'Done' }],
    ['work block', { id, on: 'weather' }],
    ['work link', { id, after: [id] }],
    ['work show', { id }],
    ['work show', { id: 'w-none' }],
    ['work list', { limit: 1 }],
    ['decision add', { text: 'Use SQLite', why: 'No server' }],
    ['milestone add', { outcome: 'Launch', criteria: ['Live'] }],
    ['artifact add', { source: 'README.md', for: id }],
    ['artifact add', { source: 'ftp://example.com' }],
    ['search', { query: ['sqlite'] }],
    ['context', {}],
    ['status', {}],
  ];
  const stable = (value: unknown) =>
    JSON.stringify(value)
      .replace(/\b([a-z])-\w{8,16}\b/g, '$1-id')
      .replace(/20\d\d-[\d:.T-]+Z/g, 'now');
  for (const [name, input] of calls) {
    const flags = Object.entries(input).flatMap(([key, value]) => [value].flat().map((one) => `--${key}=${one}`));
    const [printed, answer] = await Promise.all([
      cli.json(...name.split(' '), ...flags),
      call('other', { name, input }),
    ]);
    expect(stable(answer.structuredContent), name).toBe(stable(JSON.parse(printed.stdout)));
    expect([answer.isError, answer._meta['muster/exit']], name).toEqual([!printed.ok, printed.exit]);
  }
  const words = (await call('context')).content[0].text;
  expect(`${words}\n`).toBe((await musterIn(twin, cli.home).call(['context'])).stdout);
});

test('an agent is the same holder through MCP and its shell, and is never taken for a person', async () => {
  const muster = await scratchProject();
  const agents = [
    { shell: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'session-12345678' }, actor: 'claude:12345678' },
    {
      shell: { CODEX_THREAD_ID: 'thread-87654321' },
      env: {},
      name: 'codex-mcp-client',
      meta: { threadId: 'thread-87654321' },
      actor: 'codex:87654321',
    },
    { shell: { MUSTER_ACTOR: 'editor' }, env: {}, name: 'editor', actor: 'editor' },
  ];
  for (const { shell, env = shell, name, meta, actor } of agents) {
    const { call } = await mcpClient(muster, { env: env as any, name });
    const { id } = (await call('work_add', { outcome: 'Ship', notes: null }, meta)).structuredContent.data;
    await call('work_start', { id }, meta);
    const { history } = (await call('show', { id, history: true })).structuredContent.data;
    expect(history.items[1]).toMatchObject({ by: 'agent', actor, via: 'mcp' });
    expect((await muster.call(['work', 'done', id, '--report', 'Done'], { env: shell })).exit).toBe(0);
  }
});

test('it serves before init, survives bad input, and answers a script that closes its input at once', async () => {
  const muster = musterIn(scratchRepository({ a: '' }).root, scratchDir());
  const { call, child, exited } = await mcpClient(muster);
  expect((await call('context')).structuredContent.error).toMatchObject({ code: 'no-ledger', hints: ['muster init'] });
  await muster.data('init', '--yes');
  child.stdin.write('not json\n');
  const wrong: [string, object][] = [
    ['work_ad', {}],
    ['work_add', { outcome: 1 }],
    ['work_add', { outcome: 'x', extra: 1 }],
    ['other', { input: 'x' }],
  ];
  for (const [name, input] of wrong) expect((await call(name, input)).structuredContent.error.code).toBe('usage');
  expect((await call('work_add', { outcome: 'half a pair \ud83d' })).structuredContent.error?.code).not.toBe(
    'internal',
  );

  const last = call('work_add', { outcome: 'Last words' });
  child.stdin.end();
  expect([(await last).isError, await exited]).toEqual([false, 0]);
});

test('a long call tells of its progress, and ends when it is cancelled', async () => {
  const muster = await scratchProject({ 'README.md': '' }, { review: false, sandbox: 'off' });
  const alive = join(scratchDir(), 'alive');
  const { call, send, notifications, child, exited } = await mcpClient(muster);
  const { id } = (
    await call('work_add', { outcome: 'Slow', criteria: ['Ends'], guard: [`c1 touch ${alive}; sleep 600`] })
  ).structuredContent.data;
  await call('work_start', { id });
  writeFiles(muster.root, { 'README.md': 'Changed.\n' });
  muster.git('commit', '-qm', 'Change it', 'README.md');

  const done = call('work_done', { id }, { progressToken: 'p' });
  await vi.waitUntil(() => existsSync(alive), { timeout: 60_000 });
  expect(notifications[0]).toMatchObject({
    method: 'notifications/progress',
    params: { progressToken: 'p', progress: 1 },
  });
  send({ method: 'notifications/cancelled', params: { requestId: done.id } });
  await vi.waitUntil(() => readdirSync(join(muster.root, '.git/muster/runs')).length === 0, { timeout: 60_000 });
  expect((await call('work_show', { id })).structuredContent.data.status).toBe('active');
  child.stdin.end();
  expect(await exited).toBe(0);
});
