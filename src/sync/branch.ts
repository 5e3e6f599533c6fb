import { git, records } from '../host/git/run.ts';
import type { Repository } from '../host/git/types.ts';
import { Refusal } from '../kernel/refusal.ts';
import { chunksOf } from '../ledger/byte-lines.ts';
import { isStreamName } from '../ledger/files.ts';
import type { Pins } from '../ledger/pins.ts';
import { pipeGit } from './plumbing.ts';
import { BRANCH } from './remote.ts';

/** A segment ends with the first line that takes it to this size. */
export const SEGMENT_BYTES = 256 * 1024;
const MOST_SEGMENT_BYTES = 16 * 2 ** 20;
const MOST_BYTES = 4 * 2 ** 30;
export const PIN_NAMES = ['project', 'owner'];

export interface Blob {
  id: string;
  size: number;
}

/** What one commit of the branch holds. */
export interface Copy {
  commit?: string;
  streams: Map<string, Blob[]>;
  pins: Pins;
  /** Paths that are no part of this version's layout. They stay on the branch, and never reach the disk. */
  passedOver: string[];
}

export const segmentPath = (stream: string, number: number) =>
  `streams/${stream}/${String(number).padStart(8, '0')}.jsonl`;
export const pinPath = (name: string) => `pins/${name}`;
export const sizeOf = (blobs: Blob[]) => blobs.reduce((sum, { size }) => sum + size, 0);

export type ReadBlob = (blob: Blob) => Buffer;

/** Asks git once for all of `blobs`; `use` can then read each. */
export function withBlobs<Result>(repository: Repository, blobs: Blob[], use: (read: ReadBlob) => Result) {
  const starts = new Map<string, number>();
  let end = 0;
  for (const { id, size } of blobs) {
    if (starts.has(id)) continue;
    const start = end + `${id} blob ${size}\n`.length;
    starts.set(id, start);
    end = start + size + 1;
  }
  const readFrom = (output: string) =>
    use(({ id, size }) => {
      const start = starts.get(id);
      if (start === undefined) throw new Error(`The blob ${id} was not asked for.`);
      return Buffer.concat([...chunksOf(output, start, start + size)]);
    });
  if (starts.size === 0) return readFrom('');
  return pipeGit(repository, ['cat-file', '--batch'], [`${[...starts.keys()].join('\n')}\n`], readFrom);
}

function readPins(repository: Repository, blobs: Map<string, Blob>): Pins {
  const texts = withBlobs(repository, [...blobs.values()], (read) =>
    [...blobs].map(([name, blob]) => [name, read(blob).toString().trim()] as const),
  );
  return Object.fromEntries(texts.filter(([, value]) => /^[\w-]{1,64}$/.test(value)));
}

/** Whoever can push wrote this tree, so only paths of the expected shape are taken. */
export async function readCopy(repository: Repository, commit: string | undefined): Promise<Copy> {
  const copy: Copy = { commit, streams: new Map(), pins: {}, passedOver: [] };
  if (!commit) return copy;
  const pins = new Map<string, Blob>();
  for (const record of records(await git(repository, ['ls-tree', '-r', '-l', '-z', '--full-tree', commit]))) {
    const [, mode, id = '', size, path = ''] = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(record) ?? [];
    const blob = { id, size: Number(size) };
    const name = path.split('/')[1] ?? '';
    const segments = copy.streams.get(name) ?? [];
    const isFile = mode?.startsWith('100') && blob.size <= MOST_SEGMENT_BYTES;
    if (isFile && PIN_NAMES.includes(name) && path === pinPath(name)) pins.set(name, blob);
    else if (isFile && isStreamName(name) && path === segmentPath(name, segments.length)) {
      segments.push(blob);
      copy.streams.set(name, segments);
    } else copy.passedOver.push(path);
  }
  if (sizeOf([...copy.streams.values()].flat()) > MOST_BYTES)
    throw new Refusal('too-large', `The branch ${BRANCH} holds more than the limit of 4 GiB.`);
  return { ...copy, pins: readPins(repository, pins) };
}
