import { everyUnit, type Progress } from '../domain/verdict/every-unit.ts';
import { entryOf, PREDICATE_TYPE } from '../domain/verdict/predicate.ts';
import { Refusal } from '../kernel/refusal.ts';
import { headOf } from '../ledger/head.ts';
import { issueCodes } from '../ledger/issues.ts';
import type { Reader } from '../ledger/reader.ts';

/** A function of the ledger alone, as schemas/verdict.schema.json describes it. */
export function verdictOf(state: Reader, say: Progress) {
  // One read transaction, so that a write under way is either all in it or all out.
  state.db.exec('BEGIN');
  try {
    if (state.length === 0)
      throw new Refusal('empty-ledger', 'The ledger holds no events, so there is nothing to give a verdict on.', [
        'muster sync',
        'muster init',
      ]);
    const units = Array.from(everyUnit(state, say), entryOf);
    return { head: headOf(state), issues: issueCodes(state), type: PREDICATE_TYPE, units } as const;
  } finally {
    state.db.rollback();
  }
}

export type Predicate = ReturnType<typeof verdictOf>;

/** RFC 8785, since its keys are made in order. A general canonicaliser takes several times the memory. */
export const textOf = (verdict: Predicate) => JSON.stringify(verdict);
