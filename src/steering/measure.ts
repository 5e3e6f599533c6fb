import { notEnrolledToMeasure, outcomeMeasured } from '../domain/owner/outcome/events.ts';
import { type Measurement, OUTCOME, outcomeOf } from '../domain/owner/outcome/model.ts';
import { isEnrolledMachine, projectOf } from '../domain/project/model.ts';
import { inMs } from '../host/config/schema.ts';
import { inspectCheckout } from '../host/git/checkout.ts';
import type { ProcessResult } from '../host/process/types.ts';
import { SetupFailed } from '../host/workspace/types.ts';
import { maskCredentials } from '../kernel/credentials.ts';
import { Refusal } from '../kernel/refusal.ts';
import { lastPart, oneLine } from '../kernel/text.ts';
import type { Context } from '../project/context.ts';
import { machineKey } from '../project/owner-key.ts';
import { headOfBase } from '../runner/merging/lane.ts';
import type { Site } from '../site/site.ts';

type Reading = Pick<Measurement, 'value' | 'fault'> & { output?: string };

const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

function failed(what: string, { ending, exitCode, tail }: ProcessResult): Reading {
  const how = ending === 'exited' ? `exited with ${exitCode ?? 'a signal'}` : `ended as ${ending}`;
  return {
    fault: { reason: 'failed', detail: oneLine(`${what} ${how}. ${lastPart(maskCredentials(tail), 300)}`, 400) },
  };
}

function valueIn(line: string): Reading {
  if (NUMBER.test(line) && Number.isFinite(Number(line))) return { value: Number(line) };
  const printed = line ? `"${oneLine(maskCredentials(line))}" as its last line` : 'nothing';
  return { fault: { reason: 'not-a-number', detail: `It printed ${printed}, not a finite number.` } };
}

async function runMeasure({ workshop, config, signal }: Site, command: string, commit: string) {
  const workspace = await workshop.open({ content: commit, head: commit });
  let last = '';
  const result = await workspace
    .start({
      ...{ argv: ['sh', '-c', command], signal, timeoutMs: inMs(config.timeouts.check_minutes) },
      onLine(line, source) {
        if (source === 'stdout' && line.trim()) last = line.trim();
      },
    })
    .result.finally(workspace.close);
  return result.exitCode === 0 && result.ending === 'exited'
    ? { ...valueIn(last), output: result.tail }
    : failed('It', result);
}

const baseOf = async (context: Context) =>
  projectOf(await context.read()).base ?? (await inspectCheckout(context.location.here)).branch;

export const noMeasure = () =>
  new Refusal('no-measure', 'The owner has set no outcome with a measure.', [
    'muster outcome set "<statement>" --measure "<command that prints a number>" --target <number> --direction down',
  ]);

/** Runs the owner's measure on the base branch's commit, records what it gave, and returns the outcome and the end of what it printed. */
export async function measure(site: Site) {
  const { context, signal } = site;
  const state = await context.read();
  const { measure, version } = outcomeOf(state);
  if (!measure) throw noMeasure();
  if (!isEnrolledMachine(projectOf(state), machineKey(context.session).id)) throw notEnrolledToMeasure();
  const { command } = measure;
  const commit = await headOfBase(site, await baseOf(context));
  const { output = '', ...reading }: Reading = await runMeasure(site, command, commit).catch((error) => {
    if (error instanceof SetupFailed) return failed('Setup', error.result);
    throw error;
  });
  signal.throwIfAborted();
  const written = await context.record([outcomeMeasured(OUTCOME.prefix, { version, command, commit, ...reading })]);
  return { outcome: outcomeOf(written.state), output: lastPart(maskCredentials(output), 4000) };
}
