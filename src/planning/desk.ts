import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BRIEF, type Brief, isFinished } from '../domain/briefs/model.ts';
import { briefSpent } from '../domain/briefs/plan-events.ts';
import { find } from '../domain/kind.ts';
import { UNITS, type Unit } from '../domain/work/model.ts';
import { inspectCheckout } from '../host/git/checkout.ts';
import { tryLock, withLock } from '../host/lock.ts';
import { Refusal } from '../kernel/refusal.ts';
import type { Reader } from '../ledger/reader.ts';
import { headOfBase, tipOfLane } from '../runner/merging/lane.ts';
import { openWorks } from '../runner/works.ts';
import { type Reading, readingsOf, startMeter } from '../site/meter.ts';
import { runDir } from '../site/presence.ts';
import type { Site } from '../site/site.ts';

/** One process's sole right to take a brief through its steps. */
export interface Desk {
  site: Site;
  id: string;
  /** The command that takes it up again after a failure. It goes no further than the one that was given. */
  again: string;
  /** The brief and the ledger as of now. */
  read(): Promise<{ brief: Brief; state: Reader }>;
  /** The code that a plan is about: the commit that work would start from, with the brief's proven units on top. */
  commit(): Promise<string>;
  /** Notes an agent call's spend as it goes, for the next process to record if this one is killed. */
  meter(call: Pick<Reading, 'role' | 'agent'>): ReturnType<typeof startMeter>;
}

async function commitOf(site: Site, id: string) {
  const { context } = site;
  const units = (await context.read()).list<Unit>(UNITS.ofBrief(id));
  const base = units.find((unit) => isFinished(unit) && !unit.done && !unit.retired)?.base;
  if (base) return tipOfLane(openWorks(site, []), { brief: id, base });
  const { branch, commit } = await inspectCheckout(context.location.here);
  return site.config.delivery.mode === 'pr' ? headOfBase(site, branch) : commit;
}

/** Others who want the same brief wait, and then find done what was done. */
export async function atDesk<Result>(
  site: Site,
  id: string,
  work: (desk: Desk) => Promise<Result>,
  again = `muster go ${id}`,
) {
  const { context, signal } = site;
  const lock = join(context.ledger.dir, 'locks', id);
  const meters = join(context.ledger.dir, 'planning');
  const desk: Desk = {
    site,
    id,
    again,
    async read() {
      const state = await context.read();
      return { brief: find(state, BRIEF, id), state };
    },
    commit: () => commitOf(site, id),
    meter(call) {
      mkdirSync(runDir(meters, id), { recursive: true });
      return startMeter(meters, id, { ...call, unit: id });
    },
  };

  async function recordCutShort() {
    const readings = readingsOf(meters, id);
    if (readings.length > 0)
      await context.record(readings.map(({ role, agent, spend }) => briefSpent(id, { role, agent, spend })));
    rmSync(runDir(meters, id), { recursive: true, force: true });
  }

  const free = tryLock(lock);
  if (free) free();
  else context.session.say(`Waiting for another muster that is working on ${id}.`);
  try {
    return await withLock(lock, () => recordCutShort().then(() => work(desk)), signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new Refusal('interrupted', `Interrupted. The steps that ${id} has finished are kept.`, [again]);
  }
}
