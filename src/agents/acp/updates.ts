import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionUpdate,
  ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import * as v from 'valibot';
import type { Call } from '../call.ts';

const CHANGES_FILES = ['edit', 'delete', 'move'];
const shellInput = v.object({ command: v.union([v.string(), v.array(v.string())]) });

interface Tool {
  kind?: string | null;
  title?: string | null;
  input?: unknown;
  path?: string;
  settled?: boolean;
}

/** Words and quotes, with nothing that would start another command or open a file. */
const PLAIN_WORDS = /^(?:'[^']*'|"[^"$`\\]*"|[^;&|<>()$`\\\n'"])*$/;

const commandOf = ({ input, title }: Tool) =>
  v.is(shellInput, input) ? [input.command].flat().join(' ') : (title ?? '');

const callsMuster = (tool: Tool, muster: string | undefined) =>
  !!muster && tool.kind === 'execute' && commandOf(tool).startsWith(`${muster} `) && PLAIN_WORDS.test(commandOf(tool));

/** Follows the updates of one ACP session, and answers its requests for permission. */
export function followSession(call: Call) {
  const tools = new Map<string, Tool>();
  let message = '';
  let announced = true;
  let tokens = 0;
  let lastContext = 0;

  function announce() {
    if (!announced) call.did('message', message);
    announced = true;
  }

  function noted({ toolCallId, kind, title, rawInput, locations }: ToolCallUpdate) {
    const was = tools.get(toolCallId) ?? {};
    const tool: Tool = was.settled
      ? was
      : {
          kind: kind ?? was.kind,
          title: title ?? was.title,
          input: rawInput ?? was.input,
          path: locations?.[0]?.path ?? was.path,
        };
    tools.set(toolCallId, tool);
    return tool;
  }

  function report(tool: Tool) {
    if (tool.settled) return;
    const { kind, title, path } = tool;
    const command = commandOf(tool);
    Object.assign(tool, { settled: true, input: undefined });
    if (kind === 'execute') call.did('command', command);
    else if (CHANGES_FILES.includes(kind ?? '')) call.did('edit', path ?? title ?? '');
    else call.did('tool', title ?? '');
  }

  function update(event: SessionUpdate) {
    call.progressed();
    if (event.sessionUpdate === 'agent_message_chunk' && event.content.type === 'text') {
      call.task.onText?.((announced ? '\n\n' : '') + event.content.text);
      message = (announced ? '' : message) + event.content.text;
      announced = false;
    }
    if (event.sessionUpdate === 'tool_call' || event.sessionUpdate === 'tool_call_update') {
      announce();
      lastContext = 0;
      const tool = noted(event);
      // While it is pending, its input may be incomplete and it may yet be refused.
      if (event.status && event.status !== 'pending') report(tool);
    }
    if (event.sessionUpdate === 'usage_update') {
      // ACP reports the size of the context, and each request to the model sends all of it.
      if (event.used !== lastContext) tokens += event.used;
      lastContext = event.used;
      const priced = event.cost?.currency === 'USD' && event.cost.amount > 0;
      call.used({ tokens, usd: priced ? event.cost?.amount : undefined });
    }
  }

  /** Nobody is there to ask: the sandbox is the limit, and a read-only role may only look. */
  function permit({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
    const tool = noted(toolCall);
    const refused =
      call.task.readOnly &&
      !callsMuster(tool, call.task.muster) &&
      [...CHANGES_FILES, 'execute', 'switch_mode'].includes(tool.kind ?? '');
    if (refused) tool.settled = true;
    else report(tool);
    const verb = refused ? 'reject' : 'allow';
    const option =
      options.find(({ kind }) => kind === `${verb}_once`) ?? options.find(({ kind }) => kind.startsWith(verb));
    return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
  }

  function lastMessage() {
    announce();
    return message;
  }

  return { update, permit, lastMessage };
}
