import { startProcess } from '../process/start.ts';
import type { ProcessResult, ProcessSpec, RunningProcess } from '../process/types.ts';
import type { Confine } from './confine.ts';

const COULD_NOT_MOUNT = /^bwrap: [^\n]*\n$/;

/**
 * Bubblewrap gives up if a socket or folder that it is to hide goes away while it starts. That says nothing about
 * the program, which never ran, so it is started again for as long as the plan has changed.
 */
export function startConfined(
  plan: () => ReturnType<Confine>,
  spec: ProcessSpec & { cwd: string },
  env: Record<string, string>,
): RunningProcess {
  let confined = plan();
  let stopped = false;
  const start = () => startProcess({ ...spec, ...confined, env: { ...env, ...confined.env, ...spec.env } });
  let current = start();

  async function outcome(triesLeft: number): Promise<ProcessResult> {
    const result = await current.result;
    if (!confined.launcher || result.exitCode !== 1 || !COULD_NOT_MOUNT.test(result.tail)) return result;
    // A caller that holds the streams cannot be handed new ones.
    if (stopped || spec.input === 'open' || triesLeft === 0) return { ...result, neverStarted: true };
    const before = confined.argv.join('\0');
    confined = plan();
    if (confined.argv.join('\0') === before) return { ...result, neverStarted: true };
    current = start();
    return outcome(triesLeft - 1);
  }
  function stop() {
    stopped = true;
    current.stop();
  }
  return { stdin: current.stdin, stdout: current.stdout, result: outcome(3), stop };
}
