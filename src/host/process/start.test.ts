import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { isRunning, runApart } from '../../../test/support/processes.ts';
import { sha256 } from '../../kernel/digest.ts';
import { startProcess } from './start.ts';

const base = { cwd: '/', env: { PATH: process.env.PATH as string }, timeoutMs: 60_000 };
const sh = (script: string, more = {}) => startProcess({ ...base, argv: ['sh', '-c', script], ...more });

test('gives the exit code, the output and its digest', async () => {
  const result = await sh('cat; exit 3', { input: { text: 'héllo\n' } }).result;
  expect(result).toMatchObject({ exitCode: 3, ending: 'exited', tail: 'héllo\n', outputDigest: sha256('héllo\n') });
});

test("nothing of Muster's environment is inherited", async () => {
  const { tail } = await startProcess({ ...base, argv: ['/usr/bin/env'], env: { A: '1' } }).result;
  expect(tail).toMatch(/^A=1\nMUSTER_PROCESS=\S+\n$/);
});

test('a program that cannot start gives a result, not an error', async () => {
  expect(await startProcess({ ...base, argv: ['no-such-program'] }).result).toMatchObject({
    exitCode: 127,
    tail: expect.stringContaining('no-such-program'),
  });
  expect((await sh('nul \0 byte').result).exitCode).toBe(126);
  expect((await sh('true', { input: { text: 'x'.repeat(1 << 22) } }).result).exitCode).toBe(0);
  expect(await sh('echo ran', { signal: AbortSignal.abort() }).result).toMatchObject({ ending: 'aborted', tail: '' });
});

test('lines are split on newlines only, and long ones are cut', async () => {
  const lines: string[][] = [];
  const text = `a\u2028b\r\n\n${'x'.repeat(300_000)}\nlast`;
  await sh('cat', { input: { text }, maxLineBytes: 10, onLine: (...line: string[]) => lines.push(line) }).result;
  expect(lines).toEqual(['a\u2028b\r', '', 'x'.repeat(10), 'last'].map((line) => [line, 'stdout']));
});

test('a caller can hold a conversation over stdin and stdout', async () => {
  const { stdin, stdout, result } = sh('cat', { input: 'open' });
  stdin.write('ping');
  expect(String(await new Promise((resolve) => stdout.once('data', resolve)))).toBe('ping');
  stdin.end();
  expect((await result).exitCode).toBe(0);
});

test('a credential is masked even where the tail would cut it', async () => {
  const text = `ghp_${'a'.repeat(36)} ${'.'.repeat(64 * 1024 - 20)}`;
  expect((await sh('cat', { input: { text } }).result).tail).toMatch(/^\[masked\] \.+$/);
});

test('memory stays flat on 1 GB of output with no newline', async () => {
  const { firstOutput } = runApart(
    `import { startProcess } from './start.ts';
    startProcess({ ...${JSON.stringify(base)}, argv: ['sh', '-c', 'head -c 1000000000 /dev/zero; echo end'], onLine() {} })
      .result.then(({ tail }) => console.log(JSON.stringify([tail.length, tail.slice(-4), process.resourceUsage().maxRSS / 1024])));`,
    import.meta.dirname,
  );
  const [length, end, megabytes] = JSON.parse(await firstOutput);
  expect([length, end]).toEqual([64 * 1024, 'end\n']);
  expect(megabytes).toBeLessThan(200);
});

test('silence and slowness each end it, and output puts off the idle timeout', async () => {
  const [idle, slow] = await Promise.all([
    sh('sleep 60', { idleMs: 100 }).result,
    sh('while :; do echo .; sleep 0.05; done', { idleMs: 2000, timeoutMs: 2500 }).result,
  ]);
  expect([idle.ending, slow.ending]).toEqual(['idle', 'timeout']);
});

test('a program that ignores SIGINT is ended all the same', async () => {
  const controller = new AbortController();
  const running = sh('trap "" INT; echo ready; sleep 60', {
    signal: controller.signal,
    onLine: () => controller.abort(),
  });
  expect(await running.result).toMatchObject({ ending: 'aborted', exitCode: null });
});

test('every descendant ends, though it holds stdout or left the session, and nothing else does', async () => {
  const script = `const { spawn } = require('child_process');
    for (const options of [{}, { detached: true }, { env: { PATH: process.env.PATH } }]) {
      const child = spawn('sleep', ['60'], { ...options, stdio: 'inherit' });
      child.unref();
      console.log(child.pid);
    }`;
  const running = startProcess({ ...base, argv: ['node', '-e', script] });
  const bystander = spawn('sleep', ['60']);
  onTestFinished(() => void bystander.kill());
  const { tail, exitCode } = await running.result;

  expect(exitCode).toBe(0);
  expect(tail.trim().split('\n').map(Number).map(isRunning)).toEqual([false, false, false]);
  expect(isRunning(bystander.pid as number)).toBe(true);
});
