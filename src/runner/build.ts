import { attemptEnded, runEnded } from '../domain/running/events.ts';
import { unitClaimed } from '../domain/work/claim-events.ts';
import { waitsFor } from '../domain/work/dependencies.ts';
import { isClosed, type Unit } from '../domain/work/model.ts';
import { randomId } from '../kernel/ids.ts';
import { codeOf, Refusal } from '../kernel/refusal.ts';
import { describeSpend } from '../kernel/spend.ts';
import type { Reader } from '../ledger/reader.ts';
import { AgentFailure } from './agent-failure.ts';
import { MACHINE_LOST } from './crew.ts';
import { ending, endingOfError, type Stop } from './endings.ts';
import { isHeldBy, leaseFrom, lettingGo, upkeepOf } from './leases.ts';
import type { Lane } from './merging/lane.ts';
import { mergeBatch } from './merging/queue.ts';
import { type Phase, schedule } from './schedule.ts';
import { slotsOf } from './slots.ts';
import { takeTurn } from './turn.ts';
import type { Works } from './works.ts';

const TICK_MS = 250;
const LOOK_FOR_DEAD_RUNS_MS = 2000;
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
  MACHINE_LOST,
]);

interface Task {
  phase: Phase;
  claim: string | undefined;
  controller: AbortController;
}

/** Owns the state of one run's building: reconcile with the ledger, ask the scheduler, set its effects going. */
export class Builder {
  /** Endings that the ledger does not hold, for units that this run never began. */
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
        await this.#reconcile();
        const state = await context.read();
        const units = this.#unitsIn(state);
        const phaseOf = (id: string) => this.#tasks.get(id)?.phase ?? (this.stops.has(id) ? 'finished' : undefined);
        const slots = slotsOf(this.#works, units, state, { laneOf: this.#laneOf, phaseOf });
        const { start, merge, idle } = schedule(slots, parallel(), Date.now());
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
        progress.waitFor(slots.flatMap(({ id, phase }) => (phase === 'elsewhere' ? id : [])));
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
    await context.record((state) => lettingGo(this.#unitsIn(state), this.#works.id, signal.aborted));
  }

  #unitsIn(state: Reader) {
    return this.#works.ids.flatMap((id) => state.get<Unit>(id) ?? []).filter((unit) => !isClosed(unit));
  }

  #holds(unit: Unit) {
    return isHeldBy(this.#works.id, unit);
  }

  /** Ends tasks whose unit was stopped or taken, and sees to the leases. */
  async #reconcile() {
    const { context, id: run } = this.#works;
    const state = await context.read();
    for (const [id, { claim, controller }] of this.#tasks) {
      const unit = state.get<Unit>(id);
      if (claim && (unit?.claim?.id !== claim || unit.block)) controller.abort();
    }
    const upkeep = (now: Reader) => {
      const units = this.#unitsIn(now);
      // Another run would wait for a claim that leads nowhere.
      const stuck = units.filter(
        (unit) =>
          !this.#tasks.has(unit.id) && (unit.block || waitsFor(unit, now).some(({ provenOrder }) => !provenOrder)),
      );
      return [...upkeepOf(units, run, Date.now()), ...lettingGo(stuck, run, false)];
    };
    if (upkeep(state).length > 0) await context.record(upkeep);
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
      // A unit that nobody has begun stays as it is, so that one cause does not become many things to resume.
      if (early) return unit.begun ? this.#stop(id, early) : void this.stops.set(id, early);
      const claim = task.claim ?? randomId('c');
      if (!task.claim) {
        // Another run may have ended the unit since this one looked, and a claim would reopen it.
        const lease = { claim, base, run: works.id, until: leaseFrom(Date.now()) };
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
        ? [
            attemptEnded(id, {
              claim: open.claim,
              ending: codeOf(error) === MACHINE_LOST ? MACHINE_LOST : 'not-started',
              free: true,
            }),
          ]
        : [];
    });
    if (signal.aborted || task.controller.signal.aborted || (error instanceof Refusal && OVERTAKEN.has(error.code)))
      return;
    if (error instanceof AgentFailure) {
      // Nothing here stopped it, so its machine has left the fleet, and its work waits for the next.
      if (error.ending === 'aborted') return;
      const until = pauses.after(error);
      const unit = state.get<Unit>(id);
      if (unit && until)
        return progress.tell(
          unit,
          `paused until ${new Date(until).toTimeString().slice(0, 8)}, at no attempt's cost. ${error.message}`,
        );
      if (error.role === 'worker' || error.ending === 'rate-limited' || error.ending === 'auth-failed')
        this.#halt = endingOfError(error);
    }
    await this.#stop(id, endingOfError(error));
  }

  async #stop(id: string, stop: Stop) {
    await this.#works.context.record((state) => {
      const unit = state.get<Unit>(id);
      if (!unit || isClosed(unit) || unit.provenOrder || unit.ending || (unit.claim && !this.#holds(unit))) return [];
      return [runEnded(id, { claim: unit.claim?.id, ...stop })];
    });
  }
}
