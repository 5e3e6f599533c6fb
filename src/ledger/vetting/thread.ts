import { workerData } from 'node:worker_threads';
import { vetIfFree, type Work } from './blocks.ts';

const work: Work = workerData;
for (const index of work.blocks.keys()) vetIfFree(work, index);
