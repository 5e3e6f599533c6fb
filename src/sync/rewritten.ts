import { setRef } from '../host/git/objects.ts';
import { Refusal } from '../kernel/refusal.ts';
import { type Copy, withBlobs } from './branch.ts';
import { hasGrown } from './compare.ts';
import { ACCEPTED, giveWay, putBack, type Remote } from './remote.ts';

/** Tells which side changed the `differing` streams, by the commit that this clone last accepted. */
export async function blameRewrite(remote: Remote, copy: Copy, accepted: Copy, differing: string[]) {
  const versions = differing.map((name) => ({
    name,
    before: accepted.streams.get(name) ?? [],
    now: copy.streams.get(name) ?? [],
  }));
  const blobs = versions.flatMap(({ before, now }) => [before.at(-1) ?? [], now[before.length - 1] ?? []].flat());
  const theirs = withBlobs(remote.repository, blobs, (read) =>
    versions.filter(({ before, now }) => !hasGrown(before, now, read)).map(({ name }) => name),
  );
  if (theirs.length > 0)
    return new Refusal(
      'rewritten-stream',
      `Someone rewrote the stream ${theirs.join(', ')} on ${remote.name}, so nothing was synced. The first command below puts back what this clone last synced; the second gives that up for what is there now.`,
      [putBack(remote), giveWay],
    );
  // The branch has only grown, so it is the copy to restore from.
  await setRef(remote.repository, ACCEPTED, copy.commit ?? null);
  return new Refusal(
    'rewritten-stream',
    `In this clone the stream ${differing.join(', ')} is no longer what ${remote.name} holds, so nothing was synced.`,
    ['muster doctor'],
  );
}
