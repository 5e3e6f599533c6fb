import { join } from 'node:path';
import { attemptEnded, unitSpent } from '../../domain/running/events.ts';
import type { Unit } from '../../domain/work/model.ts';
import { type Config, inMs } from '../../host/config/schema.ts';
import { withLock } from '../../host/lock.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { NO_SPEND, type Spend } from '../../kernel/spend.ts';
import { count } from '../../kernel/text.ts';
import type { Draft } from '../../ledger/event.ts';
import type { Attempted } from '../../runner/attempt.ts';
import { breachesOf } from '../../runner/attempt-end.ts';
import { runsIn, takeOver } from '../../site/presence.ts';
import { keepCommit } from '../../site/saved-work.ts';
import { openCargo } from '../cargo.ts';
import { follow } from '../follow.ts';
import type { Post } from '../post.ts';
import { dropTicket, type Ticket, ticketsIn } from './tickets.ts';

/** What the agent spent after the dead run's meter last heard of it. */
function restOfSpend({ kind, agent = '', metered }: Ticket, unit: Unit, total: Spend): Draft[] {
  const { at: from, spend: seen } = metered ?? { at: 0, spend: NO_SPEND };
  const [usd, tokens] = [Math.max(0, total.usd - seen.usd), Math.max(0, total.tokens - seen.tokens)];
  if (usd + tokens === 0 || unit.busy.some(([start, end]) => start === from && end === from)) return [];
  const role = kind === 'attempt' ? 'worker' : 'reviewer';
  return [unitSpent(unit.id, { role, agent, from, spend: { ...NO_SPEND, usd, tokens } })];
}

/** Finished work goes to the gate. Anything else is for the next attempt to build on, and costs none. */
function endOf({ run }: Ticket, { id, openAttempt }: Unit, result: Attempted | undefined, config: Config): Draft[] {
  if (openAttempt?.run !== run) return [];
  const unfinished = result?.ending !== 'finished' || (result.answer?.status ?? 'done') !== 'done' || !!result.hook;
  return [
    attemptEnded(id, {
      ...{ claim: openAttempt.claim, ending: 'interrupted', work: result?.work, unfinished, free: unfinished },
      blockedCommands: result && breachesOf(result, config),
    }),
  ];
}

async function collect(post: Post, clone: string, ticket: Ticket, config: Config) {
  const { context, remote } = post;
  const cargo = openCargo(remote, `${clone}/${ticket.run}`);
  const silenceMs = inMs(config.timeouts.silence_minutes);
  let spend = NO_SPEND;
  const outcome = await follow<Attempted>(post, {
    ...{ id: ticket.id, cargo, signal: AbortSignal.abort(), silenceMs },
    onBeat(beat) {
      spend = beat.spend ?? spend;
    },
  });
  if ('open' in outcome) return;
  const result = outcome.answer && 'value' in outcome.answer ? outcome.answer.value : undefined;
  const { unit: id, kind, agent } = ticket;
  if (id && kind === 'attempt' && result) {
    await cargo.receive(result.work.commit);
    await keepCommit(context.repository, id, result.work.commit);
  }
  await context.record((state) => {
    const unit = id && agent ? state.get<Unit>(id) : undefined;
    if (!unit) return [];
    return [
      ...restOfSpend(ticket, unit, result?.spend ?? spend),
      ...(kind === 'attempt' ? endOf(ticket, unit, result, config) : []),
    ];
  });
  dropTicket(context.ledger.dir, ticket.id);
}

/** Ends the jobs that runs of this clone left out when they died, and takes in their work and their spend. */
export function collectAfterDeadRuns(post: Post, clone: string, config: Config) {
  const { ledger, session } = post.context;
  // Under the lock for clearing up, which would count their attempts as lost.
  return withLock(join(ledger.dir, 'locks', 'runs'), async () => {
    const tickets = ticketsIn(ledger.dir).filter(
      ({ run }) => !runsIn(ledger.dir).includes(run) || hasDied(ledger.dir, run),
    );
    if (tickets.length > 0)
      session.say(`Collecting ${count(tickets.length, 'job')} that an earlier run left with the fleet.`);
    const orSay = (error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      session.say(`One is left for the next run. ${error.message}`);
    };
    await Promise.all(tickets.map((ticket) => collect(post, clone, ticket, config).catch(orSay)));
  });
}

function hasDied(stateDir: string, run: string) {
  const presence = takeOver(stateDir, run);
  presence?.release();
  return !!presence;
}
