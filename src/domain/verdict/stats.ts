import { NO_SPEND, totalSpend } from '../../kernel/spend.ts';
import type { Entry } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';
import { QUESTION, type Question } from '../owner/questions/model.ts';
import { gateRan } from '../proof/events.ts';
import { tookPlace } from '../proof/views.ts';
import { attemptEnded, attemptStarted, runEnded, unitSpent } from '../running/events.ts';
import { unitClaimed } from '../work/claim-events.ts';
import { unitBlocked } from '../work/events.ts';
import type { Unit } from '../work/model.ts';
import { everyUnit, type Progress } from './every-unit.ts';

const emptyTally = (agent: string, byHand: boolean) => ({
  ...{ agent, byHand, claims: 0, falseClaims: 0, firsts: 0, passedFirst: 0, delivered: 0, questions: 0 },
  spend: NO_SPEND,
});
type Tally = ReturnType<typeof emptyTally>;
type TallyOf = (agent: string, byHand?: boolean) => Tally;

const ASKS_OWNER = ['needs-exemption', 'criterion-disputed'];

/** Each event counts for whoever was the unit's worker at the time. Gives the last of them. */
function tallyUnit(unit: Unit, history: Entry[], tallyOf: TallyOf) {
  let worker: Tally | undefined;
  let [claimsDone, isFirst] = [false, true];
  for (const [at, entry] of history.entries()) {
    for (const { data, event } of unitClaimed.among([entry])) if (!data.run) worker = tallyOf(event.actor, true);
    for (const { data } of attemptStarted.among([entry])) worker = tallyOf(data.agent);
    if (!worker) continue;
    for (const { data } of attemptEnded.among([entry])) claimsDone = data.ending === 'finished' && !data.unfinished;
    for (const { data } of unitSpent.among([entry])) worker.spend = totalSpend([worker.spend, data.spend]);
    for (const { data, event } of unitBlocked.among([entry]))
      if (data.on === 'decision' && event.by !== 'person') worker.questions++;
    for (const { data } of runEnded.among([entry])) if (ASKS_OWNER.includes(data.reason)) worker.questions++;
    for (const { data } of gateRan.among([entry])) {
      const pleaded = runEnded
        .among(history.slice(at + 1, at + 2))
        .some((end) => end.data.reason === 'needs-exemption');
      // A worker that asked for an exemption, or whose terms could show nothing, has claimed nothing false.
      if (pleaded || data.findings.some(({ remedy }) => remedy === 'unverifiable')) {
        claimsDone = false;
        continue;
      }
      const passed = data.findings.length === 0;
      if (claimsDone || worker.byHand) {
        worker.claims++;
        if (!passed) worker.falseClaims++;
      }
      if (isFirst) {
        worker.firsts++;
        if (passed) worker.passedFirst++;
      }
      [claimsDone, isFirst] = [false, false];
    }
  }
  if (worker && unit.done?.commit) worker.delivered++;
  return worker;
}

/** How many questions agents have put with `muster ask`, by the unit that each was first asked for. */
function askedByUnit(state: Reader) {
  const asked = new Map<string, number>();
  for (const { record } of state.walk<Question>(`${QUESTION.prefix}-`)) {
    const [unit] = record.units;
    if (unit && record.asked.by === 'agent') asked.set(unit, (asked.get(unit) ?? 0) + 1);
  }
  return asked;
}

const share = (count: number, of: number) => ({ value: of > 0 ? count / of : null, count, of });

function figuresOf({ agent, byHand, spend, delivered, ...tally }: Tally) {
  const priced = spend.calls > 0 && spend.unpriced === 0;
  return {
    agent,
    byHand,
    falseClaims: share(tally.falseClaims, tally.claims),
    firstAttempt: share(tally.passedFirst, tally.firsts),
    usdPerDelivered: {
      value: priced && delivered > 0 ? spend.usd / delivered : null,
      of: delivered,
      reportedUsd: spend.usd,
      calls: spend.calls,
      unpriced: spend.unpriced,
    },
    questionsPerDelivered: share(tally.questions, delivered),
  };
}

export type Figures = ReturnType<typeof figuresOf>;

export function statsOf(state: Reader, say: Progress): Figures[] {
  const tallies = new Map<string, Tally>();
  const tallyOf: TallyOf = (agent, byHand = false) => {
    const key = `${byHand} ${agent}`;
    const tally = tallies.get(key) ?? emptyTally(agent, byHand);
    tallies.set(key, tally);
    return tally;
  };
  const asked = askedByUnit(state);
  for (const { record, history } of everyUnit(state, say)) {
    const last = tallyUnit(record, history.filter(tookPlace), tallyOf);
    if (last) last.questions += asked.get(record.id) ?? 0;
  }
  return [...tallies].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, tally]) => figuresOf(tally));
}
