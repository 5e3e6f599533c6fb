import { Refusal } from '../kernel/refusal.ts';
import { extendStream } from '../ledger/append.ts';
import { linesOf, splitLines } from '../ledger/byte-lines.ts';
import { pinsOf, writePins } from '../ledger/pins.ts';
import type { Reader } from '../ledger/reader.ts';
import { type Copy, sizeOf, withBlobs } from './branch.ts';
import { type CheckedStreams, readChecked, writeChecked } from './checked.ts';
import { agreement, type Pair, pairsOf, surplus, uncheckedOf } from './compare.ts';
import { mergedPins, requireNothingVoided, rivalPins } from './founding.ts';
import type { Remote } from './remote.ts';

/** What is left of a lost event or a wild clock cannot be taken out of a stream, so it travels with it. */
const LASTING_DAMAGE = ['broken-chain', 'clock-too-far'];

/** Once on the branch a line is there for good, so one that holds no event is stopped while it can still be mended. */
function refuseToSpread(state: Reader, pairs: Pair[]) {
  const damage = state.damage().filter(({ code }) => !LASTING_DAMAGE.includes(code));
  for (const pair of pairs) {
    const last = damage.findLast(({ stream }) => stream === pair.here.name);
    if (
      last &&
      sizeOf(pair.segments) < pair.here.size &&
      last.line > countOf(linesOf(pair.file, 0, sizeOf(pair.segments)))
    )
      throw new Refusal(
        'damaged-stream',
        `Line ${last.line} of ${pair.file} is damaged (${last.code}), and once synced it could never be taken back. Mend it, or have it set aside.`,
        ['muster doctor --set-aside && muster sync'],
      );
  }
}

function countOf(lines: Iterable<Buffer>) {
  let total = 0;
  for (const _ of lines) total++;
  return total;
}

/**
 * Appends what the branch has beyond this clone, or changes nothing and names the streams where the two differ.
 * Call with the write lock held.
 */
export function takeIn(remote: Remote, copy: Copy, state: Reader, adopt: boolean) {
  const pairs = pairsOf(state, copy, readChecked(state.dir));
  return withBlobs(remote.repository, pairs.flatMap(uncheckedOf), (read) => {
    const checked: CheckedStreams = new Map();
    for (const pair of pairs) {
      const agreed = agreement(pair, read);
      if (agreed) checked.set(pair.here.name, agreed);
    }
    const differing = pairs.map(({ here }) => here.name).filter((name) => !checked.has(name));
    if (differing.length > 0) return { differing, adopted: [], received: 0 };
    refuseToSpread(state, pairs);
    if (!adopt) requireNothingVoided(remote, copy, state);

    // Pins go first, so that no event is ever judged without them.
    const pins = pinsOf(state);
    if (Object.entries(copy.pins).some(([name, value]) => pins[name] !== value))
      writePins(state.dir, mergedPins(pins, copy.pins));
    for (const pair of pairs)
      if (sizeOf(pair.segments) > pair.here.size) extendStream(state, pair.here, surplus(pair, read));
    writeChecked(state.dir, checked);
    const received = pairs.reduce((sum, pair) => sum + countOf(splitLines(surplus(pair, read))), 0);
    return { differing, adopted: rivalPins(pins, copy.pins), received };
  });
}
