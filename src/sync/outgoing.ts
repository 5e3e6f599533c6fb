import { crc32 } from 'node:zlib';
import { MUSTER_IDENTITY } from '../host/git/objects.ts';
import type { Repository } from '../host/git/types.ts';
import { Refusal } from '../kernel/refusal.ts';
import { count } from '../kernel/text.ts';
import { linesOf } from '../ledger/byte-lines.ts';
import { pinsOf } from '../ledger/pins.ts';
import type { Reader } from '../ledger/reader.ts';
import { type Copy, PIN_NAMES, pinPath, SEGMENT_BYTES, segmentPath, sizeOf } from './branch.ts';
import { type Checked, readChecked } from './checked.ts';
import { type Pair, pairsOf } from './compare.ts';
import { headsTrailers } from './past-heads.ts';
import { asLines, pipeGit } from './plumbing.ts';
import { OUTGOING } from './remote.ts';

function* segmentsFrom({ file, here }: Pair, start: number) {
  let lines: Buffer[] = [];
  let size = 0;
  for (const line of linesOf(file, start, here.size)) {
    lines.push(line);
    size += line.length;
    if (size < SEGMENT_BYTES) continue;
    yield lines;
    [lines, size] = [[], 0];
  }
  if (lines.length > 0) yield lines;
}

/** In the input of `git fast-import`. */
const data = (content: string | Buffer) => [`data ${Buffer.byteLength(content)}\n`, content, '\n'];

/**
 * A commit on top of `copy` with all that this clone has beyond it; undefined if there is nothing. Of each stream only
 * the last segment is ever written again. Call with the write lock held, after `takeIn`.
 */
export function commitSurplus(repository: Repository, copy: Copy, state: Reader) {
  const checked = readChecked(state.dir);
  const ahead = pairsOf(state, copy, checked).filter(({ here, segments }) => here.size > sizeOf(segments));
  const ours = pinsOf(state);
  const pins = PIN_NAMES.filter((name) => ours[name] && !copy.pins[name]);
  if (ahead.length === 0 && pins.length === 0) return undefined;
  const changed = ahead.find((pair) => pair.checked.length < pair.segments.length);
  if (changed) throw new Refusal('rewritten-stream', `${changed.file} was changed during the sync.`, ['muster doctor']);

  const made: (Checked & { path: string })[] = [];
  let sent = 0;
  function* script() {
    for (const pair of ahead) {
      const isOpen = (pair.segments.at(-1)?.size ?? SEGMENT_BYTES) < SEGMENT_BYTES;
      const kept = pair.checked.slice(0, pair.segments.length - (isOpen ? 1 : 0));
      checked.set(pair.here.name, kept);
      let unsent = sizeOf(pair.segments.slice(0, kept.length)) - sizeOf(pair.segments);
      for (const lines of segmentsFrom(pair, sizeOf(pair.segments.slice(0, kept.length)))) {
        for (const { length } of lines) {
          unsent += length;
          if (unsent > 0) sent++;
        }
        const bytes = Buffer.concat(lines);
        const segment = { id: '', crc: crc32(bytes, kept.at(-1)?.crc), path: segmentPath(pair.here.name, kept.length) };
        kept.push(segment);
        yield* [`blob\nmark :${made.push(segment)}\n`, ...data(bytes)];
      }
    }
    const { name, email } = MUSTER_IDENTITY;
    yield `commit ${OUTGOING}\nmark :${made.length + 1}\ncommitter ${name} <${email}> ${Math.floor(Date.now() / 1000)} +0000\n`;
    // Without the mark, a CI that builds every branch would try to build this one.
    yield* data(`Sync ${count(sent, 'event')} [skip ci]\n\n${headsTrailers(state)}`);
    if (copy.commit) yield `from ${copy.commit}\n`;
    yield* made.map(({ path }, at) => `M 100644 :${at + 1} ${path}\n`);
    for (const pin of pins) yield* [`M 100644 inline ${pinPath(pin)}\n`, ...data(`${ours[pin]}\n`)];
    yield '\n';
    for (let mark = 1; mark <= made.length + 1; mark++) yield `get-mark :${mark}\n`;
  }

  const ids = pipeGit(repository, ['fast-import', '--quiet', '--force'], script(), asLines);
  for (const [at, segment] of made.entries()) segment.id = String(ids[at]);
  return { commit: String(ids[made.length]), sent, checked };
}
