import { version } from '../../../package.json';
import type { Reach } from '../../commands/command.ts';
import { execute, failure, isWithin, type Result } from '../../commands/execute.ts';
import { COMMANDS } from '../../commands/table.ts';
import { EXIT, usageError } from '../../kernel/refusal.ts';
import { printable } from '../../kernel/text.ts';
import type { Printed, Session } from '../../project/session.ts';
import { parseArguments } from './arguments.ts';

const success = (data: object, text: string): Result => ({
  envelope: { ok: true, data },
  exit: EXIT.done,
  text: () => text,
});
const helpResult = (help: string) => success({ help }, help);

async function withoutCommand(args: string[], reach: Reach) {
  if (['--version', '-v', 'version'].includes(args[0] ?? '')) return success({ version }, version);
  const { groupHelp, listingsUnder, overview, unknownCommand } = await import('./help.ts');
  const words = args.filter((arg) => !['--help', '-h', '--json'].includes(arg));
  if (words.length === 0) return helpResult(overview((listing) => isWithin(listing, reach)));
  const verbs = listingsUnder(words);
  if (verbs.length === 0) throw unknownCommand(words);
  if (args.includes('--help') || args.includes('-h')) return helpResult(groupHelp(verbs));
  throw usageError(`Say which:\n${groupHelp(verbs)}`, [`muster ${verbs[0]?.name} --help`]);
}

const isGroup = (words: string[]) => COMMANDS.some(({ name }) => name.startsWith(`${words.join(' ')} `));

async function dispatch(args: string[], session: Session, reach: Reach): Promise<Result> {
  if (args[0] === 'help') return dispatch([...args.slice(1), '--help'], session, reach);
  const json = args.indexOf('--json');
  if (json === 0 || (json > 0 && isGroup(args.slice(0, json))))
    return dispatch(args.toSpliced(json, 1), session, reach);
  const [listing] = [3, 2, 1].flatMap((length) => {
    const name = args.slice(0, length).join(' ');
    return COMMANDS.filter((candidate) => candidate.name === name && name.split(' ').length === length);
  });
  if (!listing) return withoutCommand(args, reach);
  const command = await listing.load();
  const rest = args.slice(listing.name.split(' ').length);
  if (command.impliedVerb && rest[0] === command.impliedVerb) rest.shift();
  const { input, help } = await parseArguments(listing.name, command, rest);
  if (help) return helpResult((await import('./help.ts')).commandHelp(listing, command));
  return execute(listing, input, session, reach);
}

// JSON.stringify leaves these raw, and some terminals obey them.
const escapeControls = (json: string) =>
  json.replace(
    /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const wantsJson = (args: string[]) =>
  args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json');

/** One command line, from its words to what it prints. */
export async function runCommandLine(args: string[], session: Session, reach: Reach): Promise<Printed> {
  const { envelope, exit, text } = await dispatch(args, session, reach).catch(failure);
  if (wantsJson(args)) return { stdout: `${escapeControls(JSON.stringify(envelope))}\n`, stderr: '', exit };
  const words = printable(text());
  const output = words && `${words}\n`;
  return envelope.ok ? { stdout: output, stderr: '', exit } : { stdout: '', stderr: output, exit };
}
