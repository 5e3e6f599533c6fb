import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { codeOf, messageOf } from '../../kernel/refusal.ts';
import { endFamily, type Family, membersOf, sendSignal } from './family.ts';
import { lineSplitter, outputRecord } from './output.ts';
import { startOf } from './table.ts';
import type { ProcessResult, ProcessSpec, RunningProcess } from './types.ts';

const GRACE_MS = 2000;
const DRAIN_MS = 1000;
const MARK = 'MUSTER_PROCESS';

interface Launch extends ProcessSpec {
  cwd: string;
  /** `argv` is a launcher that passes no signal on, and runs the program in a session of its own. */
  launcher?: boolean;
}

/** Runs a program unconfined. Its environment is `spec.env` and the one variable by which its orphans are found. */
export function startProcess(spec: Launch): RunningProcess {
  if (spec.signal?.aborted) return neverStarted({ exitCode: null, ending: 'aborted' }, '');
  const [program, ...args] = spec.argv;
  const id = randomUUID();
  const failed = (error: unknown) =>
    neverStarted({ exitCode: codeOf(error) === 'ENOENT' ? 127 : 126, ending: 'exited' }, `${messageOf(error)}\n`);
  try {
    const child = spawn(program, args, { cwd: spec.cwd, env: { ...spec.env, [MARK]: id }, detached: true });
    if (child.pid !== undefined)
      return supervise(child, spec, { mark: `${MARK}=${id}`, group: child.pid, since: startOf(child.pid) });
    const result = new Promise((resolve) => child.on('error', resolve)).then((error) => failed(error).result);
    return { ...failed(''), result };
  } catch (error) {
    return failed(error);
  }
}

function neverStarted(outcome: Pick<ProcessResult, 'exitCode' | 'ending'>, words: string): RunningProcess {
  const output = outputRecord();
  output.add(Buffer.from(words));
  const result = Promise.resolve({ ...outcome, ...output.finish(), durationMs: 0 });
  return { stdin: new PassThrough().resume(), stdout: new PassThrough().end(), result, stop() {} };
}

function supervise(child: ChildProcessWithoutNullStreams, spec: Launch, family: Required<Family>): RunningProcess {
  const began = performance.now();
  const output = outputRecord();
  let ending: ProcessResult['ending'] | undefined;
  let grace: NodeJS.Timeout | undefined;

  function end(why: ProcessResult['ending']) {
    if (ending) return;
    ending = why;
    const group = spec.launcher ? launchedGroup(family) : family.group;
    if (group) sendSignal(-group, 'SIGINT');
    grace = setTimeout(() => endFamily(family), group ? GRACE_MS : 0);
  }
  const abort = () => end('aborted');
  const total = setTimeout(end, spec.timeoutMs, 'timeout');
  const idle = spec.idleMs === undefined ? undefined : setTimeout(end, spec.idleMs, 'idle');
  spec.signal?.addEventListener('abort', abort);

  const drained = (['stdout', 'stderr'] as const).map((source) => {
    const lines = spec.onLine && lineSplitter(spec.maxLineBytes ?? 1 << 20, (line) => spec.onLine?.(line, source));
    child[source].on('data', (chunk: Buffer) => {
      if (!ending) idle?.refresh();
      output.add(chunk);
      lines?.add(chunk);
    });
    return new Promise((resolve) => child[source].on('error', resolve).on('close', resolve)).then(lines?.finish);
  });

  // A program is free to exit without reading its input.
  child.stdin.on('error', () => {});
  if (spec.input !== 'open') child.stdin.end(spec.input?.text);

  const result = new Promise<number | null>((resolve) => child.on('exit', resolve)).then(async (exitCode) => {
    const durationMs = Math.round(performance.now() - began);
    ending ??= 'exited';
    for (const timer of [total, idle, grace]) clearTimeout(timer);
    spec.signal?.removeEventListener('abort', abort);
    await endFamily(family);
    const giveUp = setTimeout(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    }, DRAIN_MS);
    await Promise.allSettled(drained);
    clearTimeout(giveUp);
    return { exitCode, ending, ...output.finish(), durationMs };
  });
  return { stdin: child.stdin, stdout: child.stdout, result, stop: () => end('stopped') };
}

/** Undefined while the launcher is still setting up. */
const launchedGroup = (family: Required<Family>) =>
  membersOf(family).find(({ parent, group }) => parent === family.group && group !== family.group)?.group;
