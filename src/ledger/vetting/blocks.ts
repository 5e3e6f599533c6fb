import { linesOf } from '../byte-lines.ts';
import { decodeLine } from '../events-table.ts';
import { MAX_LINE_BYTES, parseLine } from '../line.ts';
import { signerOf } from '../signature.ts';

export const FREE = 0;
export const TAKEN = 1;
export const SOUND = 2;
export const DOUBTFUL = 3;

/** The lines of a file that begin from `start` up to `end`. */
export interface Block {
  path: string;
  start: number;
  end: number;
}

/** Shared between threads. `states` has one number for each block. */
export interface Work {
  project: string;
  blocks: Block[];
  states: Int32Array;
}

function isSound({ path, start, end }: Block, project: string) {
  // Read from one byte earlier, the first line is what remains of the one before the block.
  let at = Math.max(0, start - 1);
  for (const line of linesOf(path, at, end + MAX_LINE_BYTES)) {
    if (at >= end) return true;
    if (at >= start) {
      const event = line.length > MAX_LINE_BYTES ? 'too-long' : parseLine(decodeLine(line));
      if (typeof event === 'string' || (event.sig && !signerOf(event, project))) return false;
    }
    at += line.length;
  }
  return at >= end;
}

/** Checks the form, hash and signature of each line of a block, unless another thread has taken it. */
export function vetIfFree({ project, blocks, states }: Work, index: number) {
  const block = blocks[index];
  if (!block || Atomics.compareExchange(states, index, FREE, TAKEN) !== FREE) return;
  let state = DOUBTFUL;
  try {
    if (isSound(block, project)) state = SOUND;
  } finally {
    Atomics.store(states, index, state);
    Atomics.notify(states, index);
  }
}
