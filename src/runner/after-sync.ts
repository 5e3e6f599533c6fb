import { isEnrolledMachine, projectOf } from '../domain/project/model.ts';
import type { Unit } from '../domain/work/model.ts';
import { ownStreamName } from '../ledger/own-stream.ts';
import type { Context } from '../project/context.ts';
import { machineKey } from '../project/owner-key.ts';
import { catchUp, orSay } from './delivery/catch-up.ts';
import { inLane, type Lane, nameOf } from './merging/lane.ts';

/** Records which of these proven units have reached their base, or lost their pull request. It builds nothing. */
export async function noticeDeliveries(context: Context, units: Unit[]) {
  const lanes = new Map<string, Lane>();
  for (const { brief, base } of units) if (base) lanes.set(nameOf({ brief, base }), { brief, base });
  if (lanes.size === 0) return;
  const notice = async (lane: Lane) => {
    const place = { context, config: await context.config() };
    await inLane(place, lane, () => catchUp(place, lane));
  };
  for (const lane of lanes.values()) await orSay(context, notice(lane));
}

/** Returns whether anything was recorded. A stranger's clone, such as one in CI, only reads. */
export async function afterSync(context: Context, candidates: Unit[]) {
  const state = await context.read();
  const before = state.length;
  const enrolled = isEnrolledMachine(projectOf(state), machineKey(context.session).id);
  const own = ownStreamName(context.ledger.dir);
  await noticeDeliveries(
    context,
    candidates.filter(({ landing }) => enrolled || (landing && landing.stream === own)),
  );
  return (await context.read()).length > before;
}
