import type { Spend } from '../kernel/spend.ts';
import type { Tag } from '../ledger/rules.ts';

/** The units and briefs that an agent has been called for, oldest first. */
export const SPENDERS = 'spenders';

export const spenderTags = ({ calls }: Spend, at: string | number): Tag[] =>
  calls > 0 ? [[SPENDERS, String(new Date(at).getTime()).padStart(16, '0')]] : [];
