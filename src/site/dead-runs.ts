import { attemptEnded, unitSpent } from '../domain/running/events.ts';
import { claimReleased } from '../domain/work/claim-events.ts';
import { UNITS, type Unit, type Work } from '../domain/work/model.ts';
import { treeOf } from '../host/git/objects.ts';
import { abandonedWorkspaces, removeWorkshop } from '../host/workspace/abandoned.ts';
import type { Draft } from '../ledger/event.ts';
import type { Reader } from '../ledger/reader.ts';
import type { Context } from '../project/context.ts';
import { readingsOf } from './meter.ts';
import { runsIn, takeOver } from './presence.ts';
import { saveWork } from './saved-work.ts';

function recordsFor(run: string, saved: Map<string, Work>, context: Context, state: Reader): Draft[] {
  const spent = readingsOf(context.ledger.dir, run)
    .filter(({ unit, from }) => state.get<Unit>(unit)?.busy.every(([start]) => start !== from))
    .map(({ unit, ...call }) => unitSpent(unit, call));
  const ids = new Set([...saved.keys(), ...state.tagged(UNITS.ofRun(run)).map(({ id }) => id)]);
  const freed = [...ids].flatMap((id) => {
    const { openAttempt, claim } = state.get<Unit>(id) ?? {};
    return [
      ...(openAttempt?.run === run
        ? [attemptEnded(id, { claim: openAttempt.claim, ending: 'interrupted', work: saved.get(id) })]
        : []),
      ...(claim?.run === run ? [claimReleased(id, { claim: claim.id, why: 'its run died' })] : []),
    ];
  });
  return [...spent, ...freed];
}

/** Each step can be repeated, so a kill in the middle of this loses nothing either. */
export async function clearAfterDeadRuns(context: Context) {
  const { repository, session, ledger } = context;
  for (const id of runsIn(ledger.dir)) {
    const presence = takeOver(ledger.dir, id);
    if (!presence) continue;
    try {
      const name = { repository, id, env: session.env };
      const saved = new Map<string, Work>();
      for (const { label, head, tree } of await abandonedWorkspaces(name))
        if (tree !== (await treeOf(repository, head))) saved.set(label, await saveWork(repository, label, head, tree));
      await context.record((state) => recordsFor(id, saved, context, state));
      await removeWorkshop(name);
      presence.leave();
    } catch (error) {
      presence.release();
      throw error;
    }
  }
}
