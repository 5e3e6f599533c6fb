import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { type Block, DOUBTFUL, FREE, SOUND, TAKEN, vetIfFree, type Work } from './blocks.ts';

const BLOCK_BYTES = 512 * 1024;
const FEWEST_BLOCKS = 4;
// Replay itself is on one thread, and no more are needed to keep ahead of it.
const MOST_THREADS = 3;
const LONGEST_WAIT_MS = 5000;

const blocksOf = ({ path, start, end }: Block) =>
  Array.from({ length: Math.ceil((end - start) / BLOCK_BYTES) }, (_, n) => {
    const from = start + n * BLOCK_BYTES;
    return { path, start: from, end: Math.min(end, from + BLOCK_BYTES) };
  });

/**
 * Hashes and signatures take most of a replay's time, and need no order, so other threads check them ahead of it.
 * They can only spare it work: a line that they have not found sound is checked as usual.
 */
export class Vetting {
  readonly #parts: Block[];
  readonly #firstBlocks = new Map<string, { index: number; start: number; end: number }>();
  #work: Work | undefined;
  #threads: Worker[] = [];

  constructor(parts: Block[]) {
    this.#parts = parts;
  }

  /** What the signatures of sound lines were found valid for. */
  get project() {
    return this.#work?.project;
  }

  /** Signatures name their project, which is not known before the first of them is judged. */
  begin(project: string) {
    if (this.#work) return;
    const blocks: Block[] = [];
    for (const part of this.#parts) {
      if (part.end - part.start < FEWEST_BLOCKS * BLOCK_BYTES || availableParallelism() === 1) continue;
      this.#firstBlocks.set(part.path, { ...part, index: blocks.length });
      blocks.push(...blocksOf(part));
    }
    const workerData = { project, blocks, states: new Int32Array(new SharedArrayBuffer(4 * blocks.length)) };
    this.#work = workerData;
    if (blocks.length === 0) return;
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    const options = { workerData, execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 8 } };
    this.#threads = Array.from({ length: Math.min(MOST_THREADS, availableParallelism() - 1) }, () =>
      new Worker(join(import.meta.dirname, 'vetting.js'), options).on('error', () => {}),
    );
  }

  /** Of the line that begins at byte `at`. Rather than wait for another thread, this one vets a later block. */
  isSound(path: string, at: number) {
    const [work, first] = [this.#work, this.#firstBlocks.get(path)];
    if (!work || !first || at >= first.end) return false;
    const index = first.index + Math.floor((at - first.start) / BLOCK_BYTES);
    while (Atomics.load(work.states, index) <= TAKEN) {
      const free = work.states.indexOf(FREE, index);
      if (free !== -1) vetIfFree(work, free);
      // A thread that has died holds its block for ever.
      else if (Atomics.wait(work.states, index, TAKEN, LONGEST_WAIT_MS) === 'timed-out')
        Atomics.store(work.states, index, DOUBTFUL);
    }
    return Atomics.load(work.states, index) === SOUND;
  }

  end() {
    for (const thread of this.#threads.splice(0)) void thread.terminate();
  }
}
