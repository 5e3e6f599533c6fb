import { overlaps } from './overlap.ts';

/**
 * - `waiting`: needs an attempt, or the gate for work that it already has.
 * - `elsewhere`: another run in this clone has it.
 * - `finished`: ended for this run without being proven.
 */
export type Phase = 'waiting' | 'working' | 'judging' | 'queued' | 'merging' | 'elsewhere' | 'proven' | 'finished';

export interface Slot {
  id: string;
  lane: string;
  phase: Phase;
  priority: number;
  order: string;
  /** The open units that it comes after, whether or not they are in the run. */
  after: string[];
  touches: string[];
  /** It has begun, so it keeps its files between attempts. */
  held: boolean;
  /** Its agent's usage limit lifts then. */
  notBefore?: number;
}

export interface Effects {
  start: string[];
  /** `last`: nothing else is on its way into that lane. */
  merge: { lane: string; ids: string[]; last: boolean }[];
  /** Nothing is under way, and nothing can start now or later. */
  idle: boolean;
}

const UNDER_WAY: Phase[] = ['working', 'judging', 'queued', 'merging', 'elsewhere'];

/** For each unit, the length of the longest chain of units that wait for it. */
function chainLengths(slots: Slot[]) {
  const lengths = new Map(slots.map(({ id }) => [id, 0]));
  const waiters = new Map<string, number>();
  for (const id of slots.flatMap(({ after }) => after)) waiters.set(id, (waiters.get(id) ?? 0) + 1);
  const byId = new Map(slots.map((slot) => [slot.id, slot]));
  const settled = slots.filter(({ id }) => !waiters.has(id));
  for (const { id, after } of settled)
    for (const earlier of after.flatMap((other) => byId.get(other) ?? [])) {
      lengths.set(earlier.id, Math.max(lengths.get(earlier.id) ?? 0, (lengths.get(id) ?? 0) + 1));
      waiters.set(earlier.id, (waiters.get(earlier.id) ?? 0) - 1);
      if (waiters.get(earlier.id) === 0) settled.push(earlier);
    }
  return lengths;
}

function batches(slots: Slot[]) {
  const lanes = new Set(slots.filter(({ phase }) => phase === 'queued').map(({ lane }) => lane));
  return [...lanes].flatMap((lane) => {
    const inPhase = (...phases: Phase[]) => slots.filter((slot) => slot.lane === lane && phases.includes(slot.phase));
    const last = inPhase('waiting', 'working', 'elsewhere').length === 0;
    // With no work left to start on the result, one batch for all is done sooner than two in a row.
    if (inPhase('merging').length > 0 || (last && inPhase('judging').length > 0)) return [];
    return { lane, ids: inPhase('queued').map(({ id }) => id), last };
  });
}

/** What to set going now. The same state always gives the same answer. */
export function schedule(slots: Slot[], parallel: number, now: number): Effects {
  const inPhase = (...phases: Phase[]) => slots.filter(({ phase }) => phases.includes(phase));
  const provenIn = new Map(inPhase('proven').map(({ id, lane }) => [id, lane]));
  const chains = chainLengths(slots);
  const ready = inPhase('waiting')
    .filter(({ after, lane }) => after.every((id) => provenIn.get(id) === lane))
    .sort(
      (a, b) =>
        Number(b.held) - Number(a.held) ||
        a.priority - b.priority ||
        (chains.get(b.id) ?? 0) - (chains.get(a.id) ?? 0) ||
        (a.order < b.order ? -1 : 1),
    );

  // An agent's place is free again while its work is judged, but the gate's backlog is bounded too.
  const most = parallel === 1 ? 1 : 2 * parallel;
  const room = Math.min(parallel - inPhase('working').length, most - inPhase('working', 'judging').length);
  const occupying = inPhase(...UNDER_WAY);
  const underWay = occupying.length > 0;
  const start: string[] = [];
  for (const slot of ready) {
    if (start.length >= room) break;
    // Two runs that each hold one of two overlapping units must not wait for each other.
    const inTheWay = (other: Slot) =>
      !(slot.held && other.phase === 'elsewhere') && overlaps(slot.touches, other.touches);
    if (occupying.some(inTheWay)) continue;
    const paused = (slot.notBefore ?? 0) > now;
    if (!paused) start.push(slot.id);
    if (!paused || slot.held) occupying.push(slot);
  }
  return { start, merge: batches(slots), idle: !underWay && ready.length === 0 };
}
