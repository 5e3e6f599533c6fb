import type { Ending } from './model.ts';

const NEEDS_OWNER = new Set([
  'policy',
  'attempts-exhausted',
  'budget-exhausted',
  'criterion-disputed',
  'commit-hook-hung',
]);

/** Whether it is a stop that only the owner can lift. */
export const isForOwner = (ending: Ending | undefined) => !!ending && NEEDS_OWNER.has(ending.reason);
