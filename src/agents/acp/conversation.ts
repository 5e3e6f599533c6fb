import { Readable, Writable } from 'node:stream';
import {
  type ClientContext,
  client,
  type NewSessionResponse,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
} from '@agentclientprotocol/sdk';
import * as v from 'valibot';
import type { RunningProcess } from '../../host/process/types.ts';
import { messageOf } from '../../kernel/refusal.ts';
import { fenced, fillTemplate } from '../../kernel/text.ts';
import { answerInMessage } from '../answer.ts';
import type { Call, Verdict } from '../call.ts';
import { maybe, tally, words } from '../events.ts';
import { failureOf } from '../failure.ts';
import answerInMessagePrompt from '../prompts/answer-in-message.md?raw';
import { followSession } from './updates.ts';

const AUTH_REQUIRED = -32000;

const usage = v.object({ usage: v.fallback(v.object({ totalTokens: tally }), { totalTokens: 0 }) });
const details = v.fallback(v.object({ details: words, message: words, status: maybe(v.number()) }), {
  details: '',
  message: '',
});

export interface Conversation {
  cwd: string;
  prompt: string;
  /** Chosen through the protocol. */
  model?: string;
  /** For a program that says more through a channel of its own: once its session exists, and when its turn is over. */
  beforePrompt?(): Promise<void>;
  afterPrompt?(): Promise<void>;
}

function verdictOf(error: RequestError): Verdict {
  const data = v.parse(details, error.data);
  const text = [error.message, data.details || data.message].filter(Boolean).join(': ');
  // Gemini CLI gives the HTTP status as the error's code.
  const verdict = failureOf(text, data.status ?? (error.code >= 400 && error.code < 600 ? error.code : undefined));
  return verdict.ending === 'failed' && error.code === AUTH_REQUIRED ? { ending: 'auth-failed', text } : verdict;
}

function chooseModel(agent: ClientContext, { sessionId, configOptions }: NewSessionResponse, model: string) {
  const configId = configOptions?.find(({ category }) => category === 'model')?.id;
  return configId
    ? agent.request('session/set_config_option', { sessionId, configId, value: model })
    : agent.request('session/set_model', { sessionId, modelId: model });
}

/** Takes a running ACP agent through one prompt. */
export async function converse(call: Call, running: RunningProcess, conversation: Conversation) {
  const { cwd, prompt, model, beforePrompt, afterPrompt } = conversation;
  const { answerSchema } = call.task;
  const session = followSession(call);
  const text = answerSchema
    ? fillTemplate(answerInMessagePrompt, { prompt, schema: fenced(JSON.stringify(answerSchema), 'json') })
    : prompt;

  async function talk(agent: ClientContext) {
    await agent.request('initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
    const opened = await agent.request('session/new', { cwd, mcpServers: [] });
    if (model) await chooseModel(agent, opened, model);
    await beforePrompt?.();
    const turn = await agent
      .request('session/prompt', { sessionId: opened.sessionId, prompt: [{ type: 'text', text }] })
      .finally(afterPrompt);
    const message = session.lastMessage();
    if (turn.stopReason === 'end_turn') call.finish(message, answerSchema && answerInMessage(message));
    else call.fail({ ending: 'failed', text: `The agent stopped early (${turn.stopReason}). ${message}`.trim() });
    call.used({ tokens: v.parse(usage, turn).usage.totalTokens });
  }

  const stream = ndJsonStream(
    Writable.toWeb(running.stdin),
    Readable.toWeb(running.stdout) as ReadableStream<Uint8Array>,
  );
  await client({ name: 'muster' })
    .onNotification('session/update', ({ params }) => session.update(params.update))
    .onRequest('session/request_permission', ({ params }) => session.permit(params))
    .connectWith(stream, talk)
    .catch((error) => {
      // Otherwise the connection broke, and how the program ended says why.
      if (error instanceof RequestError) call.fail(verdictOf(error));
      else if (running.stdout.readable) call.fail({ ending: 'failed', text: messageOf(error) });
    });
  running.stdin.end();
  return call.outcome(await running.result);
}
