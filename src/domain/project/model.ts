import { NO_CONSENT } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { View } from '../../ledger/rules.ts';
import { find, type Kind, type Stamp, stampOf } from '../kind.ts';

export interface Enrolment {
  name: string;
  enrolled: Stamp;
}

export interface Recovery extends Stamp {
  key: string;
  why: string;
  order: string;
}

export interface ProjectRecord {
  id: string;
  /** Random; every signature is bound to it. */
  identity?: string;
  name?: string;
  /** The branch that work done by hand is for. */
  base?: string;
  /** By public key. */
  owners: Record<string, Enrolment>;
  machines: Record<string, Enrolment>;
  /** Each time that every key was replaced with no owner's signature. */
  recoveries?: Recovery[];
}

export const PROJECT: Kind<ProjectRecord> = {
  prefix: 'project',
  noun: 'project',
  listedBy: 'muster status',
  initial: (id) => ({ id, owners: {}, machines: {} }),
};

export const projectOf = (view: View) => find(view, PROJECT, PROJECT.prefix);

export const hasOwner = (project: ProjectRecord) => Object.keys(project.owners).length > 0;
export const isOwner = (project: ProjectRecord, key = '') => Object.hasOwn(project.owners, key);
export const isEnrolledMachine = (project: ProjectRecord, key = '') => Object.hasOwn(project.machines, key);

/** Every machine that had a part in the proof is one that the owner vouches for. */
export const isFromEnrolled = (project: ProjectRecord, proof: { machine?: string; ranOn?: string[] } = {}) =>
  [proof.machine, ...(proof.ranOn ?? [])].every((key) => isEnrolledMachine(project, key));

/** A recovery voids the yeses, wins and levels from before it. */
export const isSinceRecovery = ({ recoveries = [] }: ProjectRecord, order: string) =>
  recoveries.every((recovery) => recovery.order < order);

export const describeRecovery = ({ actor, at, key, why }: Omit<Recovery, 'order'>) =>
  `On ${at.slice(0, 10)} ${actor} replaced the owner's key with ${key.slice(0, 8)}…, without the old key: ${why}`;

/** Recoveries that came from elsewhere, and do not count in this clone until someone accepts them. */
export const claimedRecoveries = (state: Reader) =>
  state
    .history(PROJECT.prefix)
    .filter(({ objection }) => objection?.code === NO_CONSENT)
    .map(({ event }) => ({ ...stampOf(event), key: String(event.data.key), why: String(event.data.why) }));

export const CLAIM_NOTICE = "Someone claims to have replaced the owner's key. It does not count here: muster owner";

/** What anyone who relies on the owner's signature should be told. */
export function ownerNotices(state: Reader) {
  const claims = claimedRecoveries(state).length;
  return [...(projectOf(state).recoveries ?? []).map(describeRecovery), ...(claims > 0 ? [CLAIM_NOTICE] : [])];
}
