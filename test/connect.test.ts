import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { programEnvironment } from './support/agent-programs.ts';
import { MUSTER, scratchProject } from './support/muster.ts';
import { scriptedModel } from './support/scripted-model.ts';

/** A hook's output travels as a system message in mid-conversation, which the scripted model drops. This keeps it. */
async function recordingRelay(model: { url: string }) {
  const bodies: string[] = [];
  const server = createServer(async (from, to) => {
    const body = await text(from);
    bodies.push(body);
    request(model.url + from.url, { method: from.method, headers: from.headers }, (answer) =>
      answer.pipe(to.writeHead(answer.statusCode as number, answer.headers)),
    ).end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as any).port}`, bodies };
}

test('after connect, the real Claude Code loads the context, is reminded once, and finishes a unit through MCP', async () => {
  const muster = await scratchProject({ 'AGENTS.md': 'Greet warmly.\n' }, { review: false });
  const { id } = await muster.data(
    'work',
    'add',
    'Say hello',
    '--criteria',
    'It greets',
    '--check',
    'c1 grep -q hello greeting.txt',
  );
  const model = await scriptedModel(({ prompt, system, results }) => {
    if (results.length === 0) return { tool: 'work_start', args: { id } };
    if (!`${prompt}${system}`.includes(`You hold ${id}`)) return { say: 'I will stop here.' };
    return [
      { say: 'Started.' },
      { run: 'echo hello > greeting.txt && git add greeting.txt && git commit -qm Greet' },
      { tool: 'work_done', args: { id } },
    ];
  });
  const relay = await recordingRelay(model);
  const env = programEnvironment('claude', relay, muster.home);
  symlinkSync(MUSTER, join(muster.home, 'bin/muster'));
  expect((await muster.call(['connect', 'claude'], { env })).exit).toBe(0);
  muster.git('add', '-A');
  muster.git('commit', '-qm', 'Connect Muster');

  await execa('claude', ['-p', '--allowedTools', 'Bash,mcp__muster'], {
    cwd: muster.root,
    env,
    extendEnv: false,
    input: 'Do the next thing.',
  });
  const opening = relay.bodies.find((body) => body.includes('mcp__muster__work_start'));
  for (const words of [`${id} Say hello (0 of 1 criteria covered)`, 'Greet warmly.', 'muster work start <id>'])
    expect(opening).toContain(words);
  const { status, criteria, history } = await muster.data('work', 'show', id, '--history');
  expect([status, criteria[0].state], model.requests.at(-1)?.results.join('\n')).toEqual(['done', 'proved']);
  expect(history.items[1]).toMatchObject({
    type: 'work.claimed',
    via: 'mcp',
    actor: expect.stringMatching(/^claude:/),
  });
});

test("the stop hook speaks only of its own agent's units, and never twice in a row", async () => {
  const muster = await scratchProject();
  const env = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'session-one' };
  const { id } = await muster.data(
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
  await muster.call(['work', 'start', id], { env });
  const stop = (input: object | string) =>
    muster.call(['hook', 'stop'], { input: typeof input === 'string' ? input : JSON.stringify(input) });

  expect(JSON.parse((await stop({ session_id: 'session-one' })).stdout)).toEqual({
    decision: 'block',
    reason: expect.stringContaining('c1 [open] Built'),
  });
  for (const input of [
    { session_id: 'session-two' },
    { session_id: 'session-one', stop_hook_active: true },
    '{"session_id',
  ])
    expect(await stop(input)).toMatchObject({ exit: 0, text: '' });
  await muster.data('work', 'cover', id, '--criterion', 'c1', '--why', 'Seen');
  expect((await stop({ session_id: 'session-one' })).text).toBe('');
});

test('bash completes commands, flags and choices', async () => {
  const { stdout: script } = await (await scratchProject()).call(['completions', 'bash']);
  const driver = `${script}
    COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _muster muster "\${COMP_WORDS[COMP_CWORD]}" "\${COMP_WORDS[COMP_CWORD-1]}"
    echo "\${COMPREPLY[*]}"`;
  const complete = (line: string) =>
    execFileSync('bash', ['-c', driver, 'bash', ...line.split(' ')], { encoding: 'utf8' }).trim();
  expect(complete('muster wor')).toBe('work worker');
  expect(complete('muster work criteria ')).toBe('add set');
  expect(complete('muster work add outcome --may')).toBe('--may-change');
  expect(complete('muster work block w-1 --on de')).toBe('decision dependency');
  expect(complete('muster connect c')).toBe('claude codex');
  expect(complete('muster artifact add ')).toBe('');
});
