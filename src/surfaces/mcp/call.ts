import * as v from 'valibot';
import { execute, failure, isWithin, type Result } from '../../commands/execute.ts';
import { COMMANDS } from '../../commands/table.ts';
import { describeIssue } from '../../domain/fields.ts';
import { EXIT, Refusal, usageError } from '../../kernel/refusal.ts';
import { suggest } from '../../kernel/suggest.ts';
import type { Session } from '../../project/session.ts';
import { ANY_COMMAND, toolName, toolOf } from './tools.ts';

export const OFFERED = COMMANDS.filter((listing) => isWithin(listing, 'agent'));

const anyCommand = v.strictObject({
  name: v.optional(v.string()),
  input: v.optional(v.record(v.string(), v.unknown()), {}),
  help: v.optional(v.boolean()),
});

const help = (text: string): Result => ({
  envelope: { ok: true, data: { help: text } },
  exit: EXIT.done,
  text: () => text,
});

// Some models fill every field that they do not mean to give with null.
const withoutNulls = (input: object) => Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));

function listingNamed(typed: string) {
  const name = typed
    .trim()
    .replace(/^muster\s+/, '')
    .replace(/\s+/g, '_');
  const listing = COMMANDS.find((one) => toolName(one) === name);
  if (listing && OFFERED.includes(listing)) return listing;
  if (listing)
    throw new Refusal('not-available', `"muster ${listing.name}" is not open over MCP: it is typed at a terminal.`, [
      `muster ${listing.name} --help`,
    ]);
  const meant = suggest(
    name.replaceAll('_', ' '),
    OFFERED.map((one) => one.name),
  );
  throw usageError(
    `There is no command "${typed}".${meant ? ` Did you mean "${meant}"?` : ''} The tool "${ANY_COMMAND.name}" lists them when given no name.`,
  );
}

async function dispatch(tool: string, given: object, session: Session) {
  const request = tool === ANY_COMMAND.name ? withoutNulls(given) : { name: tool, input: given };
  const parsed = v.safeParse(anyCommand, request);
  if (!parsed.success) throw usageError(`${describeIssue(parsed.issues[0])}.`);
  const { name, input, help: wantsHelp } = parsed.output;
  if (!name) return help(OFFERED.map((one) => `${one.name}: ${one.summary}`).join('\n'));
  const listing = listingNamed(name);
  if (!wantsHelp) return execute(listing, withoutNulls(input), session, 'agent');
  const [{ inputSchema }, command] = await Promise.all([toolOf(listing), listing.load()]);
  return help([listing.summary, JSON.stringify(inputSchema), command.help].filter(Boolean).join('\n\n'));
}

/** Never throws. */
export const callTool = (tool: string, given: object, session: Session) =>
  dispatch(tool, given, session).catch(failure);
