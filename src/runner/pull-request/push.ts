import { isOn } from '../../host/git/objects.ts';
import { pushRef } from '../../host/git/remotes.ts';
import { randomId } from '../../kernel/ids.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Upstream } from './upstream.ts';

/** Each pull request gets a branch that has never been used, so no push needs force. */
export const newBranch = (name: string) => randomId(`muster/${name}`, 4);

/** Gives what stood in the way, if the remote's branch does not hold `tip` afterwards. */
export async function pushBranch({ remote, tipOf, lookAgain }: Upstream, branch: string, tip: string) {
  const refused = await pushRef(remote, tip, `refs/heads/${branch}`);
  lookAgain();
  // A push can arrive and still be reported as failed.
  const there = refused && (await tipOf(branch).catch(() => undefined));
  if (!refused || (there && (await isOn(remote.repository, tip, there)))) return undefined;
  return {
    why: `${remote.name} did not take the branch ${branch}: ${oneLine(refused, 500)}`,
    moved: /fetch first|non-fast-forward/.test(refused),
  };
}
