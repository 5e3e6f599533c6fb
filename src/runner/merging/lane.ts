import { join } from 'node:path';
import { laneOf, waitsFor } from '../../domain/work/dependencies.ts';
import { UNITS, type Unit } from '../../domain/work/model.ts';
import { resolveCommit } from '../../host/git/objects.ts';
import { withLock } from '../../host/lock.ts';
import { sha256 } from '../../kernel/digest.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Reader } from '../../ledger/reader.ts';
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

export const membersOf = (units: Unit[], state: Reader): Member[] =>
  units.flatMap((unit) =>
    unit.proof ? { unit, proof: unit.proof, needs: waitsFor(unit, state).map(({ id }) => id) } : [],
  );

/** The proven units of a lane, in the order in which they joined it. */
export const provenIn = (lane: Lane, state: Reader) =>
  state
    .list<Unit>(UNITS.withStatus('proven'))
    .filter(({ brief, base }) => brief === lane.brief && base === lane.base)
    .sort((a, b) => ((a.provenOrder ?? '') < (b.provenOrder ?? '') ? -1 : 1));

export async function headOfBase({ repository }: Pick<Works, 'repository'>, base: string) {
  const commit = await resolveCommit(repository, `refs/heads/${base}`);
  if (commit) return commit;
  throw new Refusal('base-missing', `The branch ${base}, which this work is for, does not exist here.`, [
    `git branch ${base}`,
  ]);
}

/** Where new work in a lane starts. */
export async function tipOfLane(works: Works, lane: Lane) {
  const head = await headOfBase(works, lane.base);
  const state = await works.context.read();
  return (await works.stack(head, membersOf(provenIn(lane, state), state))).tip;
}

/** One process at a time merges into a lane or delivers it. */
export const inLane = <Result>({ context, signal }: Works, lane: Lane, work: () => Promise<Result>) =>
  withLock(join(context.ledger.dir, 'locks', `lane-${sha256(nameOf(lane)).slice(0, 16)}`), work, signal);
