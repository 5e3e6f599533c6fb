import * as v from 'valibot';
import type { Brief } from '../../domain/briefs/model.ts';
import { OUTCOME, outcomeOf } from '../../domain/owner/outcome/model.ts';
import { SPENDERS } from '../../domain/spenders.ts';
import type { Unit } from '../../domain/work/model.ts';
import type { Spend } from '../../kernel/spend.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Entry } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';
import { whole } from '../inputs.ts';

export const latestFlag = v.optional(whole('How many of the latest units and briefs to cover.', 1, 10_000), 20);

/** Newest first. What belongs to no brief is spent on the outcome, which is always among them. */
export function spendersIn(state: Reader, limit: number) {
  const apart = [outcomeOf(state)].filter(({ spend }) => spend.calls > 0);
  const latest = state.list<{ id: string; spend: Spend }>(SPENDERS, { limit, reverse: true });
  return { items: [...latest, ...apart], total: state.count(SPENDERS) + apart.length };
}

export function titleOf(id: string, state: Reader) {
  if (id === OUTCOME.prefix) return 'Talk and the supervisor';
  const record = state.get<Partial<Unit & Brief> & { id: string }>(id);
  return oneLine(record?.outcome ?? record?.title ?? id, 200);
}

/** The agent calls among a record's events. */
export const callsOf = (history: Entry[]) =>
  history.flatMap(({ event }) => {
    const { role = 'agent', spend, from } = event.data as { role?: string; spend?: Spend; from?: number };
    return spend ? { role, spend, from: from ?? Date.parse(event.at) - spend.ms } : [];
  });
