import { lstatSync } from 'node:fs';
import { inMs } from '../../host/config/schema.ts';
import type { ProcessResult } from '../../host/process/types.ts';
import { SetupFailed, type Workshop, type Workspace } from '../../host/workspace/types.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { installProbes } from '../probes/install.ts';
import { readJunitFiles } from '../reports/junit-files.ts';
import { watchOutput } from '../reports/output.ts';
import { readProbed } from '../reports/probed.ts';
import type { Report } from '../reports/report.ts';
import { sourceOf } from '../reports/sources.ts';
import type { Job, Run } from './run.ts';

const MOST_REPORT_BYTES = 64 * 1024 * 1024;

const outcome = ({ exitCode, tail, outputDigest, durationMs }: ProcessResult) => ({
  exitCode,
  tail,
  outputDigest,
  durationMs,
});

/** Each execution has folders and builds of its own. A report names only what is in the repository. */
function withoutPlaces(report: Report | undefined, { dir, temp }: Workspace) {
  const files = new Set(report?.tests?.flatMap(({ file }) => file ?? []));
  const sources = new Map([...files].map((file) => [file, sourceOf(dir, file)]));
  for (const test of report?.tests ?? []) {
    test.name = test.name.replaceAll(dir, '.').replaceAll(temp, '$TMPDIR');
    if (test.file) test.file = sources.get(test.file);
  }
  return report;
}

async function runIn(workspace: Workspace, command: string, timeoutMs: number, signal?: AbortSignal): Promise<Run> {
  const probes = installProbes(workspace.temp);
  const since = lstatSync(probes.dir).ctimeMs;
  const output = watchOutput();
  const result = await workspace.start({
    argv: ['/bin/sh', '-c', `${probes.prelude}; ${command}`],
    timeoutMs,
    signal,
    onLine: output.onLine,
    maxLineBytes: 4096,
  }).result;
  signal?.throwIfAborted();
  // Were this counted as a failure, it could pass for a check that was red before.
  if (result.neverStarted)
    throw new Refusal('sandbox-failed', `The sandbox could not start: ${result.tail.trim()}`, ['muster run']);
  if (result.ending !== 'exited' && result.ending !== 'timeout') throw new Error('A check was stopped half way.');
  const probed = readProbed((await workspace.readOutput(probes.report, MOST_REPORT_BYTES)) ?? '', workspace.dir);
  const printed = output.report(probed);
  const report = printed?.tests ? printed : ((await readJunitFiles(workspace.dir, command, since)) ?? printed);
  return { ...outcome(result), ending: result.ending, report: withoutPlaces(report, workspace) };
}

const hidden = (run: Run): Run => ({ ...run, tail: '', report: run.report && { ...run.report, tests: undefined } });

/** Setup may take minutes, and an abort does not wait for it. */
function open(workshop: Workshop, { tree, commit }: Job, signal?: AbortSignal) {
  const opening = workshop.open({ content: tree, head: commit });
  return new Promise<Workspace>((resolve, reject) => {
    function abandon() {
      opening.then((workspace) => workspace.close()).catch(() => {});
      reject(signal?.reason);
    }
    signal?.addEventListener('abort', abandon);
    opening.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abandon));
  });
}

/** Runs a job in a clean checkout of its own. */
export async function execute(workshop: Workshop, job: Job, signal?: AbortSignal): Promise<Run> {
  signal?.throwIfAborted();
  let workspace: Workspace;
  try {
    workspace = await open(workshop, job, signal);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof SetupFailed) return { ...outcome(error.result), ending: 'setup-failed' };
    throw error;
  }
  try {
    return await runIn(workspace, job.command, inMs(workshop.config.timeouts.check_minutes), signal);
  } finally {
    await workspace.close();
  }
}

export const asKept = (job: Job, run: Run) => (job.secret && run.ending !== 'setup-failed' ? hidden(run) : run);
