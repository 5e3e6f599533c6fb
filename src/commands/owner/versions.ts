import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import { counts, type Entry } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';
import { whole } from '../inputs.ts';

const MOST_EVENTS = 500;

export const ifVersion = v.optional(
  whole('The version that you edited. The edit is refused if there is a newer one.', 0, 1e9),
);

/** Adds to the refusal of a stale edit the command that holds its text. */
export const keepingText = (again: () => Promise<string>) => async (error: unknown) => {
  if (!(error instanceof Refusal) || error.code !== 'stale-edit') throw error;
  throw new Refusal(
    error.code,
    `${error.message} Your text is not lost: read the newer one, and if yours should replace it, give the last command below.`,
    [...error.hints, await again()],
  );
};

/** A record's latest events, oldest first. Those that lost a clash are among them, so that no text is lost. */
export const recentEvents = (id: string, state: Reader): Entry[] =>
  state.events
    .select('WHERE subject = ? ORDER BY position DESC LIMIT ?', id, MOST_EVENTS)
    .filter((entry) => counts(entry) || entry.standing === 'clash')
    .reverse();
