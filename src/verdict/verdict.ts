import { PREDICATE_TYPE, unitEntries } from '../domain/verdict/predicate.ts';
import { Refusal } from '../kernel/refusal.ts';
import { headOf } from '../ledger/head.ts';
import { issueCodes } from '../ledger/issues.ts';
import type { Reader } from '../ledger/reader.ts';

/** A function of the ledger alone, as schemas/verdict.schema.json describes it. */
export function verdictOf(state: Reader) {
  // One read transaction, so that a write under way is either all in it or all out.
  state.db.exec('BEGIN');
  try {
    state.cache.clear();
    if (state.length === 0)
      throw new Refusal('empty-ledger', 'The ledger holds no events, so there is nothing to give a verdict on.', [
        'muster sync',
        'muster init',
      ]);
    return { type: PREDICATE_TYPE, head: headOf(state), issues: issueCodes(state), units: unitEntries(state) } as const;
  } finally {
    state.db.exec('ROLLBACK');
  }
}

export type Predicate = ReturnType<typeof verdictOf>;
