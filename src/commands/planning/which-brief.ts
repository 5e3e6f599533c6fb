import * as v from 'valibot';
import { BRIEF, BRIEFS, type Brief, isSettled } from '../../domain/briefs/model.ts';
import { resolve } from '../../domain/kind.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Reader } from '../../ledger/reader.ts';
import { described, flag, optionalText } from '../inputs.ts';

const RECENT = 100;

export const briefId = optionalText(
  'The brief: its id, or a unique beginning of it. By default the newest unfinished one.',
);

export const ideateFlag = v.optional(
  described(
    'Whether an agent first lists what the brief leaves open. By default, unless the brief is short; --no-ideate skips it.',
    v.boolean(),
  ),
);

export const haltFlags = {
  autoFix: flag('If the score halts the plan, plan once more with the gaps.'),
  force: flag("The owner's act: go on although the score halts the plan."),
};

/** The owner's command must name the brief: by the time they type it, another may be the newest. */
export const naming =
  (command: string) =>
  (error: unknown): never => {
    if (!(error instanceof Refusal) || error.code !== 'needs-owner') throw error;
    throw new Refusal(error.code, error.message, [command], error.exit);
  };

export const newestBrief = (state: Reader, fits: (brief: Brief) => boolean) =>
  state.list<Brief>(BRIEFS.all, { limit: RECENT, reverse: true }).find(fits);

/** The brief that was named, else the newest that is unfinished, else with `orAny` the newest of all. */
export function whichBrief(state: Reader, typed: string | undefined, orAny = false) {
  if (typed) return resolve(state, BRIEF, typed);
  const brief = newestBrief(state, (each) => !isSettled(each, state)) ?? newestBrief(state, () => orAny);
  if (brief) return brief;
  throw new Refusal('no-brief', 'There is no unfinished brief.', ['muster go "<what you want>"', BRIEF.listedBy]);
}
