import { setTimeout as sleep } from 'node:timers/promises';
import type { Workshop } from '../../host/workspace/types.ts';
import { digestOf } from '../../kernel/digest.ts';
import { asKept, execute } from './execute.ts';
import { isGreen, type Job, type Run } from './run.ts';
import type { Store } from './store.ts';
import { surroundings } from './surroundings.ts';
import type { Turns } from './turns.ts';

const TAKEN = /EADDRINUSE|AddrInUse|address already in use|port \d+ is (?:already )?in use|database is locked/i;
const STARVED = /Test timed out in \d+|Exceeded timeout of \d+|Timeout of \d+ms exceeded|test timed out after \d+/;
/** An agent, which the gate does not schedule, may hold the port for a while. */
const PAUSES_MS = [0, 1000, 3000];
const MOST_REMEMBERED = 200;

const says = ({ tail, report }: Run, pattern: RegExp) =>
  pattern.test(tail) || !!report?.tests?.some(({ message }) => message && pattern.test(message));

export type Executor = ReturnType<typeof createExecutor>;

/**
 * Runs each job once. Passes go to the store; failures are remembered by this executor only, so that a fault of the
 * environment does not outlast the process.
 */
export function createExecutor(workshop: Workshop, turns: Turns, signal?: AbortSignal, store?: Store) {
  const known = new Map<string, Promise<Run[]>>();
  const keyOf = async ({ tree, command, secret }: Job) =>
    digestOf([tree, command, !!secret, await surroundings(workshop)]);

  async function inTurn(job: Job, alone: boolean): Promise<Run> {
    const { result, crowded } = await turns.take(alone, () => execute(workshop, job, signal));
    return { ...result, crowded };
  }

  /** A failure that the output puts down to its neighbours says nothing about the tree, and is made again alone. */
  async function undisturbed(job: Job, alone: boolean) {
    let run = await inTurn(job, alone);
    if (run.crowded && !isGreen(run) && says(run, STARVED)) {
      run = await inTurn(job, true);
      if (!says(run, STARVED)) turns.fewerAtATime();
    }
    for (const pause of PAUSES_MS) {
      if (isGreen(run) || run.ending === 'timeout' || !says(run, TAKEN)) break;
      await sleep(pause);
      run = await inTurn(job, true);
      if (!says(run, TAKEN)) turns.oneAtATime();
    }
    return asKept(job, run);
  }

  async function once(key: string, make: () => Promise<Run[]>, keep: (run: Run) => boolean): Promise<Run[]> {
    signal?.throwIfAborted();
    const earlier = known.get(key);
    if (earlier) return (await earlier).map((run) => ({ ...run, reused: true }));
    const made = make();
    known.set(key, made);
    for (const oldest of [...known.keys()].slice(0, -MOST_REMEMBERED)) known.delete(oldest);
    const runs = await made.catch(() => undefined);
    if (!runs?.every((run) => run.ending === 'exited' && keep(run))) known.delete(key);
    return made;
  }

  const only = async (runs: Promise<Run[]>) => (await runs)[0] as Run;

  return {
    async run(job: Job) {
      const key = await keyOf(job);
      async function make(): Promise<Run[]> {
        const stored = store?.read(key);
        if (stored) return [{ ...stored, reused: true }];
        const run = await undisturbed(job, false);
        if (isGreen(run)) store?.write(key, { ...run, tail: run.tail.slice(-4000) });
        return [run];
      }
      return only(once(key, make, (run) => !store || !isGreen(run)));
    },

    /** One more execution, with nothing beside it. Those who ask for the same round share it. */
    again: async (job: Job, round: number) =>
      only(once(`${await keyOf(job)} ${round}`, async () => [await undisturbed(job, true)], Boolean)),

    /** Two copies at once, and nothing else. */
    async twoAtOnce(job: Job, round: number) {
      const copy = async () => asKept(job, await execute(workshop, job, signal));
      const make = async () => (await turns.take(true, () => allOf([copy(), copy()]))).result;
      return once(`${await keyOf(job)} pair ${round}`, make, Boolean);
    },

    oneAtATime: turns.oneAtATime,

    /** From now on the job's result is this failure, in later processes too. */
    markFlaky: async (job: Job, failure: Run) => store?.write(await keyOf(job), { ...failure, flaky: true }),
  };
}

/** Like `Promise.all`, but it waits for every one, so that no checkout is left open behind an error. */
export async function allOf<const Work extends readonly unknown[]>(work: Work) {
  await Promise.allSettled(work);
  return Promise.all(work);
}
