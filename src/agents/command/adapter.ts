import { join } from 'node:path';
import * as v from 'valibot';
import type { Workspace } from '../../host/workspace/types.ts';
import { fillTemplate, lastPart } from '../../kernel/text.ts';
import { parseAnswer } from '../answer.ts';
import { Call } from '../call.ts';
import { handOver, uniqueName } from '../hand-over.ts';
import answerInFile from '../prompts/answer-in-file.md?raw';
import type { Agent, AgentTask, Owner, Profile } from '../types.ts';
import { inheritedEnvironment } from './environment.ts';
import { requireCommand } from './probe.ts';

const MOST_RESULT_BYTES = 16 * 1024 * 1024;

const amount = v.fallback(v.optional(v.pipe(v.number(), v.finite(), v.minValue(0))), undefined);
const figures = v.object({ usd: amount, tokens: amount });
const reported = v.fallback(v.object({ ...figures.entries, usage: v.fallback(figures, {}) }), { usage: {} });

function spendIn(answer: unknown) {
  const { usage, usd = usage.usd, tokens = usage.tokens } = v.parse(reported, answer);
  return { usd, tokens: tokens && Math.round(tokens) };
}

/** Any shell command: the prompt on stdin, an optional JSON answer in the file $MUSTER_RESULT. */
export function commandAgent(profile: Profile, command: string, owner: Owner): Agent {
  async function run(task: AgentTask, workspace: Workspace) {
    const call = new Call(task);
    const result = join(workspace.temp, uniqueName('result.json'));
    const schema = task.answerSchema && (await handOver(workspace, 'schema.json', task.answerSchema));
    const ended = await call.start(workspace, {
      argv: ['/bin/sh', '-c', command],
      env: {
        ...inheritedEnvironment(owner.env),
        MUSTER_RESULT: result,
        ...(schema && { MUSTER_SCHEMA: schema }),
        ...(profile.model && { MUSTER_MODEL: profile.model }),
      },
      input: { text: schema ? fillTemplate(answerInFile, { prompt: task.prompt, result, schema }) : task.prompt },
      onLine: (line) => call.did('message', line),
    }).result;
    const written = (await workspace.readOutput(result, MOST_RESULT_BYTES)) ?? '';
    const answer = parseAnswer(written);
    if (ended.ending === 'exited' && ended.exitCode === 0) {
      call.finish(answer.answerError ? written : lastPart(ended.tail.trim(), 4000), answer);
    }
    call.used(spendIn(answer.answer));
    return call.outcome(ended);
  }

  async function probe() {
    await requireCommand(command, owner.env);
    return { billing: 'as your command is billed' };
  }

  return { profile, probe, run };
}
