import { join } from 'node:path';
import * as v from 'valibot';
import { fillTemplate, lastPart } from '../../kernel/text.ts';
import { parseAnswer } from '../answer.ts';
import { handOver, uniqueName } from '../hand-over.ts';
import answerInFile from '../prompts/answer-in-file.md?raw';
import type { Owner, Profile } from '../types.ts';
import { shellAgent } from './shell-agent.ts';

const MOST_RESULT_BYTES = 16 * 1024 * 1024;

const answerMissing = 'The command wrote nothing to $MUSTER_RESULT. It must write JSON that fits $MUSTER_SCHEMA there.';

const amount = v.fallback(v.optional(v.pipe(v.number(), v.finite(), v.minValue(0))), undefined);
const figures = v.object({ usd: amount, tokens: amount });
const reported = v.fallback(v.object({ ...figures.entries, usage: v.fallback(figures, {}) }), { usage: {} });

function spendIn(answer: unknown) {
  const { usage, usd = usage.usd, tokens = usage.tokens } = v.parse(reported, answer);
  return { usd, tokens: tokens && Math.round(tokens) };
}

/** Any shell command: the prompt on stdin, an optional JSON answer in the file $MUSTER_RESULT. */
export function commandAgent(profile: Profile, command: string, owner: Owner) {
  return shellAgent(profile, command, owner, async (call, workspace, launch) => {
    const { prompt, answerSchema } = call.task;
    const result = join(workspace.temp, uniqueName('result.json'));
    const schema = answerSchema && (await handOver(workspace, 'schema.json', answerSchema));
    const ended = await call.start(workspace, {
      ...launch,
      env: {
        ...launch.env,
        MUSTER_RESULT: result,
        ...(schema && { MUSTER_SCHEMA: schema }),
        ...(profile.model && { MUSTER_MODEL: profile.model }),
      },
      input: { text: schema ? fillTemplate(answerInFile, { prompt, result, schema }) : prompt },
      onLine(line, source) {
        call.did('message', line);
        if (source === 'stdout') call.task.onText?.(`${line}\n`);
      },
    }).result;
    const written = (await workspace.readOutput(result, MOST_RESULT_BYTES)) ?? '';
    const answer = parseAnswer(written);
    if (ended.ending === 'exited' && ended.exitCode === 0) {
      call.finish(answer.answerError ? written : lastPart(ended.tail.trim(), 4000), { ...answer, answerMissing });
    }
    call.used(spendIn(answer.answer));
    return call.outcome(ended);
  });
}
