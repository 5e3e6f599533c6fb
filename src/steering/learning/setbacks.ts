import { LESSONS } from '../../domain/owner/lessons/model.ts';
import type { Finding } from '../../domain/proof/finding.ts';
import { roundsIn } from '../../domain/proof/views.ts';
import type { Ending } from '../../domain/work/model.ts';
import { counts, type Entry } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';

const MOST_EVENTS = 2000;
const RECURS_AT = 2;

/** Something that went wrong with a unit, and the event that a lesson can cite for it. */
export interface Setback extends Pick<Finding, 'code' | 'message' | 'advice' | 'output'> {
  event: string;
  unit: string;
  /** Whose prompt a lesson from it belongs in. */
  scope: 'worker' | 'planner';
}

/** For a worker's own reasons to stop. The gate's findings bring their advice with them. */
const ADVICE = new Map([
  ['worker-blocked', 'Settle in the plan each decision, access and fact that a unit needs.'],
  ['criterion-disputed', 'See that each criterion can be met, and tested by its command, as written.'],
]);

const endingIn = (entry: Entry) =>
  entry.event.type === 'run.ended' && counts(entry) ? (entry.event.data as unknown as Ending) : undefined;

function setbacksIn(entry: Entry): Setback[] {
  const where = { event: entry.id, unit: entry.event.subject };
  const ending = endingIn(entry);
  const advice = ending && ADVICE.get(ending.reason);
  if (advice) return [{ ...where, code: ending.reason, message: ending.message, advice, scope: 'planner' }];
  const findings = roundsIn([entry]).flatMap((round) => round.findings);
  // One verdict is one setback of a kind, however many criteria it names.
  return [...new Map(findings.map((finding) => [finding.code, finding])).values()].map(
    ({ code, message, advice, output, remedy }) => ({
      ...{ ...where, code, message, advice, output },
      scope: remedy === 'unverifiable' || code === 'conflict' ? 'planner' : 'worker',
    }),
  );
}

const entriesSince = (state: Reader, position: number) =>
  state.latest({ limit: Math.max(0, Math.min(MOST_EVENTS, state.length - position)) });

/** Newest first, from the latest events, or from those after `since`, a length that the ledger once had. */
export const setbacksOf = (state: Reader, since = 0) => entriesSince(state, since).flatMap(setbacksIn);

export const endingsOf = (state: Reader, since: number) =>
  entriesSince(state, since).flatMap((entry) => endingIn(entry) ?? []);

/** Each kind that recurs, commonest first, with the lesson that was drafted from it. */
export function patternsIn(setbacks: Setback[], state: Reader) {
  const byCode = new Map<string, Setback[]>();
  for (const setback of setbacks) byCode.set(setback.code, [...(byCode.get(setback.code) ?? []), setback]);
  return [...byCode]
    .flatMap(([code, cases]) => {
      const [latest] = cases;
      if (!latest || cases.length < RECURS_AT) return [];
      return {
        code,
        latest,
        events: cases.map(({ event }) => event),
        lesson: state.firstTagged(LESSONS.ofPattern(code)),
      };
    })
    .sort((a, b) => b.events.length - a.events.length);
}
