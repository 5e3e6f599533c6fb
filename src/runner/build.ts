import { profileFor } from '../agents/profiles.ts';
import { planRefusal } from '../domain/briefs/views.ts';
import { attemptEnded, runEnded } from '../domain/running/events.ts';
import { claimReleased, claimRenewed, unitClaimed } from '../domain/work/claim-events.ts';
import { hasCommands } from '../domain/work/coverage.ts';
import { waitsFor } from '../domain/work/dependencies.ts';
import { isClosed, type Unit } from '../domain/work/model.ts';
import { randomId } from '../kernel/ids.ts';
import { Refusal } from '../kernel/refusal.ts';
import { describeSpend } from '../kernel/spend.ts';
import type { Reader } from '../ledger/reader.ts';
import { runsIn } from '../site/presence.ts';
import { AgentFailure } from './agent-failure.ts';
import { ending, endingOfError, INTERRUPTED, type Stop } from './endings.ts';
import { type Lane, nameOf } from './merging/lane.ts';
import { mergeBatch } from './merging/queue.ts';
import { WORTH_WAITING_MS } from './pauses.ts';
import { type Phase, type Slot, schedule } from './schedule.ts';
import { roleFor, takeTurn } from './turn.ts';
import type { Works } from './works.ts';

const TICK_MS = 250;
const LOOK_FOR_DEAD_RUNS_MS = 2000;
const LEASE_MS = 30 * 60_000;
const OUTAGES_WORTH_WAITING = 4;
// Someone changed the unit meanwhile; the next look at the ledger shows what to do instead.
const OVERTAKEN = new Set([
  'claimed',
  'claim-lost',
  'blocked',
  'closed',
  'proven',
  'waiting',
  'terms-changed',
  'being-delivered',
]);

interface Task {
  phase: Phase;
  claim: string | undefined;
  controller: AbortController;
}

/** Owns the state of one run's building: reconcile with the ledger, ask the scheduler, set its effects going. */
export class Builder {
  /** Endings that the ledger does not hold, for units that this run could not even claim. */
  readonly stops = new Map<string, Stop>();
  readonly #works: Works;
  readonly #laneOf: (unit: Unit) => Lane;
  readonly #tasks = new Map<string, Task>();
  readonly #pending = new Set<Promise<void>>();
  /** An agent that cannot be used at all stops every unit that has not begun. */
  #halt: Stop | undefined;
  #fault: { error: unknown } | undefined;
  #wake = () => {};

  constructor(works: Works, laneOf: (unit: Unit) => Lane) {
    this.#works = works;
    this.#laneOf = laneOf;
  }

  /** Returns once every unit is proven, has ended, or waits for something that this run cannot do. */
  async build() {
    const { context, signal, parallel, progress, purse } = this.#works;
    let looked = Date.now();
    try {
      while (!signal.aborted && !this.#fault) {
        let timer: NodeJS.Timeout | undefined;
        const woken = new Promise<void>((resolve) => {
          this.#wake = resolve;
          timer = setTimeout(resolve, TICK_MS);
        });
        await this.#reconcile(await context.read());
        const state = await context.read();
        const units = this.#unitsIn(state);
        const slots = this.#slotsOf(units, state);
        const { start, merge, idle } = schedule(slots, parallel, Date.now());
        if (idle && this.#pending.size === 0) {
          clearTimeout(timer);
          break;
        }
        for (const unit of units) if (start.includes(unit.id)) this.#start(unit);
        for (const { ids, last } of merge)
          this.#merge(
            units.filter(({ id }) => ids.includes(id)),
            last,
          );
        const proven = units.filter(({ provenOrder }) => provenOrder).length;
        progress.draw([...this.#tasks.keys()], `${proven} of ${units.length} proven; ${describeSpend(purse.spent())}`);
        if (Date.now() - looked > LOOK_FOR_DEAD_RUNS_MS && slots.some(({ phase }) => phase === 'elsewhere')) {
          await this.#works.clearAfterDeadRuns();
          looked = Date.now();
        }
        await woken;
        clearTimeout(timer);
      }
    } finally {
      for (const { controller } of this.#tasks.values()) controller.abort();
      await Promise.all(this.#pending);
      progress.clear();
    }
    if (this.#fault) throw this.#fault.error;
    await this.#letGo();
  }

  #unitsIn(state: Reader) {
    return this.#works.ids.flatMap((id) => state.get<Unit>(id) ?? []).filter((unit) => !isClosed(unit));
  }

  #holds({ claim }: Unit) {
    return claim?.run === this.#works.id;
  }

  #slotsOf(units: Unit[], state: Reader): Slot[] {
    const { config, pauses, standards, ids, context } = this.#works;
    const runs = runsIn(context.ledger.dir);
    const phaseOf = (unit: Unit): Phase => {
      const task = this.#tasks.get(unit.id);
      if (task) return task.phase;
      if (unit.block || unit.proposal) return 'finished';
      if (unit.provenOrder) return 'proven';
      if (unit.claim && !this.#holds(unit)) return runs.includes(unit.claim.run ?? '') ? 'elsewhere' : 'finished';
      if (!ids.includes(unit.id) || unit.ending || this.stops.has(unit.id) || !hasCommands(unit)) return 'finished';
      if (!unit.claim && planRefusal(state, unit)) return 'finished';
      return this.#holds(unit) && unit.proof?.config === standards ? 'queued' : 'waiting';
    };
    const inRun = new Set(units.map(({ id }) => id));
    const earlier = new Map(
      units
        .flatMap((unit) => waitsFor(unit, state))
        .filter(({ id }) => !inRun.has(id))
        .map((unit) => [unit.id, unit]),
    );
    return [...units, ...earlier.values()].map((unit) => {
      const phase = phaseOf(unit);
      const forReview = unit.work && !unit.work.judged && config.review && (config.agent || config.roles.reviewer);
      const agent =
        phase === 'waiting' && !this.#halt
          ? profileFor(config, forReview ? 'reviewer' : roleFor(unit, this.#works)).name
          : undefined;
      const { id, priority, order, touches } = unit;
      const after = waitsFor(unit, state).map((other) => other.id);
      return {
        id,
        priority,
        order,
        touches,
        after,
        phase,
        held: this.#holds(unit),
        lane: nameOf(this.#laneOf(unit)),
        notBefore: agent ? pauses.until(agent) : 0,
      };
    });
  }

  /** Ends tasks whose unit was stopped or taken, keeps own leases alive, and frees those that have run out. */
  async #reconcile(state: Reader) {
    for (const [id, { claim, controller }] of this.#tasks) {
      const unit = state.get<Unit>(id);
      if (claim && (unit?.claim?.id !== claim || unit.block)) controller.abort();
    }
    const leases = (now: Reader) =>
      this.#unitsIn(now).flatMap((unit) => {
        const { id, claim } = unit;
        const left = (claim?.until ?? Number.POSITIVE_INFINITY) - Date.now();
        if (!claim) return [];
        if (!this.#holds(unit)) return left < 0 ? claimReleased(id, { claim: claim.id, why: 'its lease ran out' }) : [];
        return left < LEASE_MS / 2 ? claimRenewed(id, { claim: claim.id, until: Date.now() + LEASE_MS }) : [];
      });
    if (leases(state).length > 0) await this.#works.context.record(leases);
  }

  #track(ids: string[], task: Task, work: () => Promise<void>) {
    for (const id of ids) this.#tasks.set(id, task);
    const running = work()
      .catch((error) => Promise.all(ids.map((id) => this.#afterError(id, error, task))))
      .then(
        () => {},
        (error) => {
          this.#fault ??= { error };
        },
      )
      .finally(() => {
        for (const id of ids) this.#tasks.delete(id);
        this.#pending.delete(running);
        this.#wake();
      });
    this.#pending.add(running);
  }

  #start(unit: Unit) {
    const works = this.#works;
    const { id } = unit;
    const { base } = this.#laneOf(unit);
    const task: Task = {
      phase: 'working',
      claim: this.#holds(unit) ? unit.claim?.id : undefined,
      controller: new AbortController(),
    };
    const onJudging = () => {
      task.phase = 'judging';
      this.#wake();
    };
    this.#track([id], task, async () => {
      const needsWorker = !unit.proof && (unit.work?.judged ?? true);
      const exhausted = needsWorker && works.purse.exhausted(unit, await works.context.read());
      const early = exhausted ? ending('FailedBudget', 'budget-exhausted', exhausted) : this.#halt;
      if (early) return this.#stop(id, early);
      const claim = task.claim ?? randomId('c');
      if (!task.claim) {
        // Another run may have ended the unit since this one looked, and a claim would reopen it.
        const lease = { claim, base, run: works.id, until: Date.now() + LEASE_MS };
        const { events } = await works.context.record((now) =>
          now.get<Unit>(id)?.ending ? [] : [unitClaimed(id, lease)],
        );
        if (events.length === 0) return;
      }
      task.claim = claim;
      if (unit.proof?.config === works.standards && (await works.isHere(unit.proof.commit))) return;
      const stop = await takeTurn({ works, id, claim, base, signal: task.controller.signal, onJudging });
      if (stop) await this.#stop(id, stop);
    });
  }

  #merge(units: Unit[], last: boolean) {
    const ids = units.map(({ id }) => id);
    const task: Task = { phase: 'merging', claim: undefined, controller: new AbortController() };
    if (units[0]) this.#track(ids, task, mergeBatch.bind(null, this.#works, this.#laneOf(units[0]), ids, last));
  }

  async #afterError(id: string, error: unknown, task: Task) {
    const { context, signal, pauses, progress } = this.#works;
    if (error instanceof Refusal && error.code === 'cannot-write') throw error;
    const { state } = await context.record((now) => {
      const open = now.get<Unit>(id)?.openAttempt;
      return open && open.claim === task.claim
        ? [attemptEnded(id, { claim: open.claim, ending: 'not-started', free: true })]
        : [];
    });
    if (signal.aborted || task.controller.signal.aborted || (error instanceof Refusal && OVERTAKEN.has(error.code)))
      return;
    if (error instanceof AgentFailure) {
      const outage =
        error.ending === 'failed' &&
        error.code === 'worker-failed' &&
        pauses.inARow(error.agent) < OUTAGES_WORTH_WAITING;
      const until = error.ending === 'rate-limited' || outage ? pauses.pause(error.agent, error.resumeAt) : undefined;
      const unit = state.get<Unit>(id);
      if (unit && until && until - Date.now() < WORTH_WAITING_MS && pauses.inARow(error.agent) < 50)
        return progress.tell(
          unit,
          `paused until ${new Date(until).toTimeString().slice(0, 8)}, at no attempt's cost. ${error.message}`,
        );
      if (error.code === 'worker-failed' || until || error.ending === 'auth-failed') this.#halt = endingOfError(error);
    }
    await this.#stop(id, endingOfError(error));
  }

  async #stop(id: string, stop: Stop) {
    const { events } = await this.#works.context.record((state) => {
      const unit = state.get<Unit>(id);
      if (!unit || isClosed(unit) || unit.provenOrder || unit.ending || (unit.claim && !this.#holds(unit))) return [];
      return [runEnded(id, { claim: unit.claim?.id, ...stop })];
    });
    if (events.length === 0) this.stops.set(id, stop);
  }

  /** No unit stays claimed by a run that has finished building. */
  async #letGo() {
    await this.#works.context.record((state) =>
      this.#unitsIn(state).flatMap((unit) => {
        if (!unit.claim || !this.#holds(unit)) return [];
        const claim = unit.claim.id;
        return this.#works.signal.aborted
          ? runEnded(unit.id, { claim, ...INTERRUPTED })
          : claimReleased(unit.id, { claim, why: 'it cannot go on now' });
      }),
    );
  }
}
