import { runEnded } from '../domain/running/events.ts';
import { claimReleased, claimRenewed } from '../domain/work/claim-events.ts';
import type { Unit } from '../domain/work/model.ts';
import type { Draft } from '../ledger/event.ts';
import { INTERRUPTED } from './endings.ts';

const LEASE_MS = 30 * 60_000;

export const leaseFrom = (now: number) => now + LEASE_MS;

export const isHeldBy = (run: string, { claim }: Unit) => claim?.run === run;

/** Renews the leases of `run` in good time, and frees those of others that have run out. */
export const upkeepOf = (units: Unit[], run: string, now: number): Draft[] =>
  units.flatMap(({ id, claim }) => {
    if (claim?.until === undefined) return [];
    if (claim.run !== run)
      return claim.until < now ? claimReleased(id, { claim: claim.id, why: 'its lease ran out' }) : [];
    return claim.until - now < LEASE_MS / 2 ? claimRenewed(id, { claim: claim.id, until: leaseFrom(now) }) : [];
  });

export const lettingGo = (units: Unit[], run: string, interrupted: boolean): Draft[] =>
  units.flatMap(({ id, claim }) => {
    if (claim?.run !== run) return [];
    return interrupted
      ? runEnded(id, { claim: claim.id, ...INTERRUPTED })
      : claimReleased(id, { claim: claim.id, why: 'it cannot go on now' });
  });
