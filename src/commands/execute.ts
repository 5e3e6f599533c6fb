import * as v from 'valibot';
import { EXIT, type ExitCode, messageOf, Refusal, usageError } from '../kernel/refusal.ts';
import { count } from '../kernel/text.ts';
import { type Event, eventId, UNDO } from '../ledger/event.ts';
import { Context } from '../project/context.ts';
import type { Session } from '../project/session.ts';
import { type Command, type Listing, REACHES, type Reach } from './command.ts';
import { commandLineOf, flagsOf } from './flags.ts';

/** What every surface gives back for a call. */
export type Envelope =
  { ok: true; data: object } | { ok: false; error: { code: string; message: string; hints: string[] } };

export interface Result {
  envelope: Envelope;
  exit: ExitCode;
  /** The envelope in words. */
  text(): string;
}

/** `lastResort` is the hint for a refusal that brings none. */
export function failure(error: unknown, lastResort = 'muster --help'): Result {
  const { code, message, exit, ...own } =
    error instanceof Refusal
      ? error
      : new Refusal(
          'internal',
          `Muster met a fault of its own: ${(error instanceof Error && error.stack) || messageOf(error)}`,
          ['muster doctor'],
        );
  const hints = own.hints.length > 0 ? own.hints : [lastResort];
  const label = exit === EXIT.owner ? 'For the owner:' : 'Try:';
  const text = () =>
    [message, ...hints.map((hint, index) => `${index === 0 ? label : 'or:'.padStart(label.length)} ${hint}`)].join(
      '\n',
    );
  return { envelope: { ok: false, error: { code, message, hints } }, exit, text };
}

function parseInput(name: string, command: Command, given: unknown) {
  const result = v.safeParse(v.strictObject(command.input), given, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const key = issue.path?.[0]?.key;
  const flag = flagsOf(command).find((candidate) => candidate.key === key);
  const hints = [`muster ${name} --help`];
  if (!flag) throw usageError(key ? `muster ${name} takes no "${key}".` : 'The input must be an object.', hints);
  const called = flag.positional ? `<${flag.name}>` : `--${flag.name}`;
  if (issue.received === 'undefined') throw usageError(`muster ${name} needs ${called}. ${flag.description}`, hints);
  throw usageError(
    issue.message.startsWith('must') ? `${called} ${issue.message}.` : `${called}: ${issue.message}.`,
    hints,
  );
}

/** Of a large write, only the last few events are named. */
async function describeWrites(events: Event[]) {
  const { definitionOf } = await import('../domain/topics.ts');
  const undoable = events.findLast(({ type }) => type !== UNDO && !definitionOf(type)?.permanent);
  const undo = undoable && `muster undo ${eventId(undoable)}`;
  const ids = events.slice(-5).map(eventId);
  const what = events.length === 1 ? ids[0] : count(events.length, 'event');
  return {
    fields: { events: ids, undo },
    line: `Recorded ${what}.${undo ? ` Undo${events.length > 1 ? ' the last' : ''}: ${undo}` : ' This cannot be undone.'}`,
  };
}

export const isWithin = (listing: Listing, reach: Reach) => REACHES.indexOf(listing.reach) <= REACHES.indexOf(reach);

function outOfReach({ name }: Listing, reach: Reach) {
  const why =
    reach === 'worker' ? " Muster judges and records a worker's unit by itself once the worker has ended." : '';
  return new Refusal('not-available', `"muster ${name}" is not open to this caller.${why}`, ['muster --help']);
}

/** Runs a command for a caller who has `reach`. Never throws. */
export async function execute(listing: Listing, given: unknown, session: Session, reach: Reach): Promise<Result> {
  let context: Context | undefined;
  try {
    if (!isWithin(listing, reach)) throw outOfReach(listing, reach);
    const command = await listing.load();
    const input = parseInput(listing.name, command, given);
    context = new Context(session, (changes) => commandLineOf(listing.name, command, { ...input, ...changes }));
    const data = await command.run(input, context);
    const quiet = typeof command.quiet === 'function' ? command.quiet(data) : command.quiet;
    const writes = context.written.length > 0 && !quiet ? await describeWrites(context.written) : undefined;
    return {
      envelope: { ok: true, data: { ...writes?.fields, ...data } },
      exit: command.exit?.(data) ?? EXIT.done,
      text: () => [command.show(data), writes?.line].filter(Boolean).join('\n'),
    };
  } catch (error) {
    if (context?.written.length === 0) for (const takeBack of context.ifRefused) takeBack();
    return failure(error, `muster ${listing.name} --help`);
  }
}
