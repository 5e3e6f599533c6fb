import { setTimeout as sleep } from 'node:timers/promises';
import { profileFor } from '../../agents/profiles.ts';
import { unitPlaced } from '../../domain/running/events.ts';
import type { Unit } from '../../domain/work/model.ts';
import { describePlace } from '../../domain/work/place.ts';
import { inMs } from '../../host/config/schema.ts';
import { SetupFailed } from '../../host/workspace/types.ts';
import { maskCredentials } from '../../kernel/credentials.ts';
import { randomId } from '../../kernel/ids.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { NO_SPEND, type Spend } from '../../kernel/spend.ts';
import { oneLine } from '../../kernel/text.ts';
import { type Call, MACHINE_LOST } from '../../runner/crew.ts';
import type { Progress } from '../../runner/progress.ts';
import type { Site } from '../../site/site.ts';
import type { Cargo } from '../cargo.ts';
import { ask } from '../follow.ts';
import { type Beat, type Job, needsOf, queueOf } from '../jobs.ts';
import type { Machine, Post } from '../post.ts';
import { BEAT_MS } from '../temporal/server.ts';
import { type Roster, workerCommand } from './roster.ts';
import { dropTicket, keepTicket, type Ticket } from './tickets.ts';

const MOST_LOSSES = 5;
const LONG_WAIT_MS = 60_000;
const DOING = { attempt: 'attempt', review: 'review', judge: 'gate' } as const;

export interface Fleet {
  site: Site;
  post: Post;
  cargo: Cargo;
  roster: Roster;
  progress: Progress;
  /** Begins to serve the commands of the fleet's agents, unless it has already. */
  takeErrands(): void;
}

type Caller = Pick<Call, 'signal' | 'onSpend' | 'onWait'>;

/** Hands one job to whichever worker takes it, and tells the ledger, the meter and the screen how it goes. */
async function offer<Value>({ site, post, cargo, roster, progress, takeErrands }: Fleet, job: Job, caller: Caller) {
  const { context, config } = site;
  const { unit, commits } = needsOf(job);
  const agent = 'role' in job ? profileFor(config, job.role).name : undefined;
  const ticket: Ticket = { id: randomId('job'), run: site.id, kind: job.kind, unit, agent };
  let [shown, waited, placed] = [0, 0, false];

  function onSpend(spend: Spend) {
    caller.onSpend?.(spend);
    keepTicket(context.ledger.dir, { ...ticket, metered: { at: Date.now(), spend } });
  }

  async function place({ key, name }: Machine) {
    if (placed || !unit || job.kind === 'baseline' || job.kind === 'judgeMerged') return;
    placed = true;
    const where = { machine: key, name, doing: DOING[job.kind] };
    progress.doing(unit, describePlace(where));
    await context.record((state) => {
      const claim = state.get<Unit>(unit)?.claim;
      return claim?.run === site.id ? [unitPlaced(unit, { claim: claim.id, ...where })] : [];
    });
  }

  async function onBeat({ doing, done, spend, hasErrands }: Beat, machine: Machine) {
    roster.heardFrom(machine.key);
    if (hasErrands) takeErrands();
    if (agent) onSpend(spend ?? NO_SPEND);
    await place(machine);
    const news = doing.slice(Math.max(0, doing.length - (done - shown)));
    shown = done;
    if (unit) for (const { kind, text } of news) progress.doing(unit, text, kind);
  }

  function onWait(ms: number) {
    caller.onWait?.(ms);
    if (waited < LONG_WAIT_MS && waited + ms >= LONG_WAIT_MS)
      context.session.say(`A job has waited a minute for a worker. To add one: ${workerCommand(post)}`);
    waited += ms;
  }

  const began = Date.now();
  for (const commit of commits) await cargo.send(commit);
  caller.onWait?.(Date.now() - began);
  keepTicket(context.ledger.dir, ticket);
  const silenceMs = inMs(config.timeouts.silence_minutes);
  const following = { id: ticket.id, cargo, signal: caller.signal, silenceMs, onBeat, onWait };
  const outcome = await ask<Value>(post, queueOf(job), { job, config }, following);
  if (outcome.answer) await place(outcome.machine);
  return { outcome, onSpend, drop: () => dropTicket(context.ledger.dir, ticket.id) };
}

export function createDispatcher(fleet: Fleet) {
  const { say } = fleet.site.context.session;
  const losses = new Map<string, number>();
  let toldOfStranger = false;

  /** A job that takes down every machine that it meets must not go round for ever. */
  function countLoss(job: Job, why: string) {
    const { unit, commits } = needsOf(job);
    const key = unit ?? commits.join();
    losses.set(key, (losses.get(key) ?? 0) + 1);
    if ((losses.get(key) ?? 0) >= MOST_LOSSES)
      throw new Refusal('fleet-failed', `The fleet failed at it ${MOST_LOSSES} times. Last: ${why}`, ['muster status']);
    say(`${unit ? `${unit}  ` : ''}${why} The job is offered again.`);
  }

  /** Call `drop` once the value is recorded: until then a later run can still collect it. */
  return async function dispatch<Value>(job: Job, caller: Caller) {
    for (; ; await sleep(BEAT_MS)) {
      caller.signal.throwIfAborted();
      const { outcome, drop, onSpend } = await offer<Value>(fleet, job, caller);
      const { answer, machine } = outcome;
      if (answer && 'value' in answer) return { value: answer.value, machine: outcome.machine, drop, onSpend };
      if (!('open' in outcome)) drop();
      caller.signal.throwIfAborted();
      if (!machine) {
        if (!toldOfStranger) say('A job came back with no word from an enrolled machine, and is offered again.');
        toldOfStranger = true;
        continue;
      }
      if (answer && 'setupFailed' in answer) throw new SetupFailed(answer.setupFailed);
      if (answer && 'refusal' in answer)
        throw new Refusal(answer.refusal.code, `On ${machine.name}: ${answer.refusal.message}`);
      const why = answer
        ? `${machine.name} handed it back: ${oneLine(maskCredentials(answer.declined), 300)}`
        : `No answer came from ${machine.name}.`;
      countLoss(job, why);
      // An agent may have spent some of its share, so the run works out a new one.
      if ('limits' in job) throw new Refusal(MACHINE_LOST, why);
    }
  };
}
