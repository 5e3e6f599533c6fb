import { find } from '../domain/kind.ts';
import { answered, questionLinked } from '../domain/owner/questions/events.ts';
import { attemptEnded, runEnded } from '../domain/running/events.ts';
import { labelOf } from '../domain/work/coverage.ts';
import { criterionCovered } from '../domain/work/criteria-events.ts';
import { unitBlocked } from '../domain/work/events.ts';
import { isClosed, UNIT, type Unit } from '../domain/work/model.ts';
import { blockedCommands } from '../gate/shell/blocked.ts';
import type { Config } from '../host/config/schema.ts';
import { maskCredentials } from '../kernel/credentials.ts';
import { clip } from '../kernel/text.ts';
import type { Draft } from '../ledger/event.ts';
import type { View } from '../ledger/rules.ts';
import type { Attempted } from './attempt.ts';
import { ending, endingAfterGate, type Stop } from './endings.ts';
import { candidateOf } from './gate-terms.ts';
import { forReviewer, recordOf } from './judgement.ts';
import type { Works } from './works.ts';

const fitToKeep = (text: string) => clip(maskCredentials(text).trim(), 4000);

export const breachesOf = ({ commands }: Attempted, { policy }: Config) =>
  blockedCommands(commands, policy.blocked_commands).map(fitToKeep);

/** A worker's word that it cannot go on. */
function stopAskedBy({ answer, ending: how }: Attempted, summary: string): Stop | undefined {
  if (how !== 'finished') return undefined;
  if (answer?.status === 'blocked') return ending('FailedBlocked', 'worker-blocked', summary);
  return answer?.status === 'criterion-wrong' ? ending('FailedSpecGap', 'criterion-disputed', summary) : undefined;
}

/** The program or its service failed, not the worker. A script that fails is the worker. */
const isSetback = ({ ending: how, spend }: Attempted, scripted: boolean) =>
  how === 'rate-limited' ||
  how === 'auth-failed' ||
  how === 'aborted' ||
  (how === 'failed' && !scripted && spend.tokens === 0);

/** What an attempt comes to. Unless it is a `setback`, a `stop` or refused by a `hook`, its work goes to the gate. */
export async function assess(works: Works, unit: Unit, result: Attempted, scripted: boolean) {
  const summary = fitToKeep(result.answer?.summary || result.text) || 'The worker left no word.';
  const blocked = breachesOf(result, works.config);
  const turnedAside = { setback: isSetback(result, scripted), stop: stopAskedBy(result, summary), hook: result.hook };
  const skipsGate = turnedAside.setback || turnedAside.stop || turnedAside.hook;
  // A breach of policy goes to the gate whatever else happened, since that ending comes before all others.
  const breaches = skipsGate ? await works.gate.screen(candidateOf(unit, result.work, works.context), blocked) : [];
  return {
    summary,
    blocked,
    ...(breaches.length > 0 ? { setback: false, stop: undefined, hook: undefined } : turnedAside),
  };
}

type Assessment = Awaited<ReturnType<typeof assess>>;

/** One write, so that a kill cannot part an attempt's end from what follows from it. */
export function endOfAttempt(
  works: Works,
  { id, claim }: { id: string; claim: string },
  result: Attempted,
  assessment: Assessment,
  view: View,
): Draft[] {
  const { summary, blocked, setback, stop, hook } = assessment;
  const unit = find(view, UNIT, id);
  if (unit.openAttempt?.claim !== claim) return [];
  const unfinished = setback || !!stop;
  const known = stop?.reason === 'worker-blocked' ? answered(summary, view) : undefined;
  // A worker that was given the answer and asks again has used up an attempt, or it would go round for ever.
  const told = known?.units.includes(id);
  const ended = attemptEnded(id, {
    ...{ claim, summary, unfinished, ending: result.ending, work: result.work, blockedCommands: blocked },
    // Its share of a budget can run out before the budget does.
    free: (unfinished && !told) || result.ending === 'over-budget',
    resumeAt: result.resumeAt && Math.ceil(result.resumeAt),
  });
  if (unit.claim?.id !== claim || unit.block || isClosed(unit)) return [ended];
  // The owner is not asked the same thing twice: the next attempt is given their answer.
  if (known) return told ? [ended] : [ended, questionLinked(known.id, { unit: id })];
  const last = stop ?? (hook && endingAfterGate([hook]));
  const nothingRun = { receipts: [], notes: [], exemptions: [], sweeping: false, reviewed: [] };
  return [
    ended,
    ...(stop?.reason === 'worker-blocked' ? [unitBlocked(id, { on: 'decision', why: summary })] : []),
    ...(hook ? [recordOf(works, unit, result.work, { ...nothingRun, findings: [hook] }, view)] : []),
    ...(last ? [runEnded(id, { claim, ...last })] : []),
  ];
}

/** The worker's word on criteria that have no command. They show as claimed. */
export const claimsOf = ({ answer }: Attempted, unit: Unit) =>
  forReviewer(unit).flatMap((criterion) => {
    const why = fitToKeep(answer?.covered?.find((entry) => entry.criterion === labelOf(unit, criterion))?.how ?? '');
    return why && !criterion.cover ? criterionCovered(unit.id, { criterion: criterion.id, why }) : [];
  });
