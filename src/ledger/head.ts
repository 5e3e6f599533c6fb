import { digestOf } from '../kernel/digest.ts';
import type { Reader } from './reader.ts';

type StreamHead = ReturnType<Reader['heads']>[number];

export const digestOfHeads = (heads: StreamHead[]) =>
  digestOf(heads.toSorted((a, b) => (a.stream < b.stream ? -1 : 1)));

/** Stands for every event of the ledger, since each stream's last hash covers all before it. */
export const headOf = (state: Reader) => digestOfHeads(state.heads());
