import { createRequire } from 'node:module';
import { onTestFinished } from 'vitest';

/** What the model does next, in words that suit every agent program. */
export type Step =
  | { run: string }
  /** Any tool, by its name or the end of its name: `work_start` finds `mcp__muster__work_start`. `server` is `muster` by default. */
  | { tool: string; args: object; server?: string }
  /** Hands over a structured answer in the way that the program asks for it. Ends the conversation. */
  | { answer: object }
  /** Ends the conversation. */
  | { say: string }
  | { status: 400 | 401 | 429 | 500; retryAfter?: number }
  | { hang: true };

/** One request of an agent program. */
interface Turn {
  /** Everything that the program sent in the user's name. Muster's prompt is part of it. */
  prompt: string;
  /** The output of each tool call so far; its length is the number of this step. */
  results: string[];
  system: string;
  model: string;
  tools: string[];
}

/** Gives the next step, or the whole conversation as a list. Past the end of a list the model says "Done." */
export type Script = (turn: Turn) => Step | Step[] | Promise<Step | Step[]>;

export interface ScriptedModel {
  url: string;
  /** Every request that reached the script. */
  requests: Turn[];
  /** The key or token of every HTTP request. */
  credentials: string[];
  stop(): Promise<void>;
}

/** What each reply is said to have used. */
export const REPLY_TOKENS = { input: 1000, output: 100 };

const { input, output } = REPLY_TOKENS;
const usage = {
  ...{ prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
  ...{ input_tokens: input, output_tokens: output },
  ...{ promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
};

const SHELL_TOOLS: Record<string, (command: string) => object> = {
  Bash: (command) => ({ command }),
  exec_command: (cmd) => ({ cmd, yield_time_ms: 30_000 }),
  run_shell_command: (command) => ({ command }),
  bash: (command) => ({ command, description: 'Run a command' }),
};

// Codex calls an MCP tool by namespace and name. The mock library knows only names, so its output is split at this mark.
const NAMESPACE_END = '::';
const NAMESPACED = /"name":"(mcp__\w+)::/g;

const ERRORS = {
  400: { type: 'invalid_request_error', message: 'The request is not valid.' },
  401: { type: 'authentication_error', code: 'invalid_api_key', message: 'The key is not valid.' },
  429: { type: 'rate_limit_error', code: 'rate_limit_exceeded', message: 'Too many requests.' },
  500: { type: 'api_error', message: 'The server failed.' },
};

const textOf = (content: any): string =>
  Array.isArray(content) ? content.map((part) => part.text ?? '').join('\n') : (content ?? '');

function turnOf({ messages, model, tools = [] }: any): Turn {
  const from = (...roles: string[]) =>
    messages.filter((message: any) => roles.includes(message.role)).map((message: any) => textOf(message.content));
  return {
    prompt: from('user').join('\n'),
    results: from('tool'),
    system: from('system', 'developer').join('\n'),
    model,
    tools: tools.map((tool: any) => tool.function.name),
  };
}

function reply(step: Step, { tools }: Turn, request: any) {
  const call = (name: string, args: object) => ({ toolCalls: [{ name, arguments: JSON.stringify(args) }], usage });
  if ('hang' in step) return new Promise(() => {});
  if ('status' in step) return { error: ERRORS[step.status], ...step };
  if ('say' in step) return { content: step.say, usage };
  if ('tool' in step) {
    const name = tools.includes(step.tool) ? step.tool : tools.find((tool) => tool.endsWith(`_${step.tool}`));
    const inNamespace = tools.includes('exec_command') ? `mcp__${step.server ?? 'muster'}${NAMESPACE_END}` : '';
    return call(name ?? inNamespace + step.tool, step.args);
  }
  if ('answer' in step) {
    const form = request.tools.find((tool: any) => tool.function.name === 'StructuredOutput')?.function;
    if (!form) return { content: JSON.stringify(step.answer), usage };
    return call(form.name, form.parameters.properties?.muster_answer ? { muster_answer: step.answer } : step.answer);
  }
  // A role that was given no shell still tries one, as a model might.
  const shell = Object.keys(SHELL_TOOLS).find((name) => tools.includes(name)) ?? 'Bash';
  return call(shell, SHELL_TOOLS[shell](step.run));
}

/** A model server on loopback that speaks the APIs of all four programs. It keeps no state between requests. */
async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const { LLMock } = createRequire(new URL('../programs/', import.meta.url))('@copilotkit/aimock');
  const server = new LLMock({ host: '127.0.0.1', port: 0, chunkSize: 2000, logLevel: 'silent' });
  const requests: Turn[] = [];
  server.addFixture({
    match: { predicate: () => true },
    async response(request: any) {
      const turn = turnOf(request);
      // Programs also ask for titles and summaries, without tools.
      if (turn.tools.length === 0) return { content: 'Untitled' };
      requests.push(turn);
      const steps = await script(turn);
      return reply(Array.isArray(steps) ? (steps[turn.results.length] ?? { say: 'Done.' }) : steps, turn, request);
    },
  });
  const url = await server.start();
  const http = server.serverInstance.server;
  const credentials: string[] = [];
  http.prependListener('request', ({ headers }: any, response: any) => {
    const write = response.write.bind(response);
    response.write = (chunk: any) => write(String(chunk).replace(NAMESPACED, '"namespace":"$1","name":"'));
    const given = headers['x-api-key'] ?? headers['x-goog-api-key'] ?? headers.authorization?.replace('Bearer ', '');
    if (given) credentials.push(given);
  });
  return {
    url,
    requests,
    credentials,
    async stop() {
      if (!http.listening) return;
      const stopped = server.stop();
      http.closeAllConnections();
      await stopped;
    },
  };
}

/** The same, stopped when the current test ends. */
export async function scriptedModel(script: Script) {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.stop());
  return model;
}
