import { join } from 'node:path';
import { laneOf, waitsFor } from '../../domain/work/dependencies.ts';
import { UNITS, type Unit } from '../../domain/work/model.ts';
import { resolveCommit } from '../../host/git/objects.ts';
import { withLock } from '../../host/lock.ts';
import { sha256 } from '../../kernel/digest.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Reader } from '../../ledger/reader.ts';
import { upstreamOf } from '../pull-request/upstream.ts';
import type { Works } from '../works.ts';
import type { Member } from './stack.ts';

export interface Lane {
  brief?: string | undefined;
  base: string;
}

export const nameOf = (lane: Lane) => laneOf(lane, lane.base);

/** Slashes are taken out of the base's name, so that one ref is never a folder of another. */
export const integrationRef = ({ brief = 'loose', base }: Lane) =>
  `refs/muster/integration/${brief}/${base.replaceAll('/', '%2F')}`;

/** Those in a pull request are left out: its branch holds them, and the others are laid on that. */
export const membersOf = (units: Unit[], state: Reader): Member[] =>
  units.flatMap((unit) => {
    const needs = waitsFor(unit, state).filter((other) => !isPushedWith(unit, other));
    return unit.proof && !unit.landing?.branch ? { unit, proof: unit.proof, needs: needs.map(({ id }) => id) } : [];
  });

/** Whether `other` waits in the pull request that `unit` would join. */
export const isPushedWith = (unit: Unit, other: Unit) =>
  !!other.landing?.branch && other.brief === unit.brief && other.base === unit.base;

/** The proven units of a lane, in the order in which they joined it. */
export const provenIn = (lane: Lane, state: Reader) =>
  state
    .list<Unit>(UNITS.withStatus('proven'))
    .filter(({ brief, base }) => brief === lane.brief && base === lane.base)
    .sort((a, b) => ((a.provenOrder ?? '') < (b.provenOrder ?? '') ? -1 : 1));

export type Place = Pick<Works, 'context' | 'config'>;

export const pushedBranchOf = (lane: Lane, state: Reader) =>
  provenIn(lane, state).find(({ landing }) => landing?.branch)?.landing?.branch;

/** A lane that has a pull request keeps to it, whatever the config says now. */
export const goesByPullRequest = ({ config }: Place, lane: Lane, state: Reader) =>
  config.delivery.mode === 'pr' || !!pushedBranchOf(lane, state);

export async function headOfBase({ context, config }: Place, base: string) {
  if (config.delivery.mode === 'pr') return (await upstreamOf(context, base)).head();
  const commit = await resolveCommit(context.repository, `refs/heads/${base}`);
  if (commit) return commit;
  throw new Refusal('base-missing', `The branch ${base}, which this work is for, does not exist here.`, [
    `git branch ${base}`,
  ]);
}

/** What a lane's members are laid on: the base or, while a pull request is open, that request's branch. */
export async function headOfLane(place: Place, lane: Lane) {
  const branch = pushedBranchOf(lane, await place.context.read());
  if (!branch) return headOfBase(place, lane.base);
  const upstream = await upstreamOf(place.context, lane.base);
  // A branch is deleted when its pull request is merged.
  return (await upstream.tipOf(branch)) ?? upstream.head();
}

/** Where new work in a lane starts. */
export async function tipOfLane(works: Works, lane: Lane) {
  const head = await headOfLane(works, lane);
  const state = await works.context.read();
  return (await works.stack(head, membersOf(provenIn(lane, state), state))).tip;
}

/** One process at a time merges into a lane or delivers it. */
export const inLane = <Result>(
  { context, signal }: Pick<Works, 'context'> & { signal?: AbortSignal },
  lane: Lane,
  work: () => Promise<Result>,
) => withLock(join(context.ledger.dir, 'locks', `lane-${sha256(nameOf(lane)).slice(0, 16)}`), work, signal);
