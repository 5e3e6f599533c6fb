import { join } from 'node:path';
import { Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import { capture } from '../process/capture.ts';
import { requireIdentity } from './checkout.ts';
import { collisionsWith } from './collisions.ts';
import { changesBetween } from './diff.ts';
import { messageOptions, type NewCommit, resolveCommit } from './objects.ts';
import { askGit, gitEnvironment, gitFailure, tryGit } from './run.ts';
import type { Repository } from './types.ts';
import { type Holder, holdersOf } from './worktrees.ts';

/** A commit as the owner would make it: under their name, and signed if they sign. */
export async function commitAsOwner(repository: Repository, { tree, parent, message }: NewCommit, timeoutMs: number) {
  const [setting] = await Promise.all([
    askGit(repository, ['config', '--type=bool', 'commit.gpgsign']),
    requireIdentity(repository),
  ]);
  const signs = setting?.trim() === 'true';
  const args = ['commit-tree', signs ? '--gpg-sign' : '--no-gpg-sign', '-p', parent, tree];
  const result = await tryGit(repository, args, { ...messageOptions(message), ...(signs && { timeoutMs }) });
  if (result.exitCode === 0) return result.stdout.trim();
  if (!signs) throw gitFailure('commit-tree', result);
  throw new Refusal(
    'signing-failed',
    `Your git config signs commits, and signing failed: ${oneLine(result.stderr, 400)} Unlock the key by signing once yourself; this command changes no branch.`,
    ['git commit-tree -S -m unlock "HEAD^{tree}"'],
  );
}

interface Move {
  branch: string;
  from: string;
  to: string;
}
type Obstacle = 'branch-moved' | 'collision' | 'busy';
export type MoveResult = { moved: true } | { moved: false; why: Obstacle; paths: string[] };

const held = (why: Obstacle, paths: string[] = []): MoveResult => ({ moved: false, why, paths });
// Only its words tell why git refused.
const IN_ENGLISH = { env: { LANGUAGE: 'en' } };
const REFLOG = 'muster: deliver';

/** Moves the branch only if it is still at `from`. A checkout that has the branch follows, or nothing changes. */
export async function moveBranch(repository: Repository, move: Move): Promise<MoveResult> {
  const ref = `refs/heads/${move.branch}`;
  const hasMoved = async () => (await resolveCommit(repository, ref)) !== move.from;
  const [moved, [holder, ...others]] = await Promise.all([hasMoved(), holdersOf(repository, move.branch)]);
  if (moved) return held('branch-moved');
  if (holder?.busy || others.length > 0) return held('busy');

  const changes = holder ? await changesBetween(repository, move.from, move.to) : [];
  const paths = holder ? await collisionsWith(holder.checkout, changes) : [];
  if (paths.length > 0) return (await hasMoved()) ? held('branch-moved') : held('collision', paths);

  const result = holder
    ? await moveWithCheckout(holder, move)
    : await tryGit(repository, ['update-ref', '-m', REFLOG, ref, move.to, move.from], IN_ENGLISH);
  if (result.exitCode === 0) return { moved: true };
  if (await hasMoved()) return held('branch-moved');
  if (result.exitCode === EXIT_BUSY || /cannot lock ref/.test(result.stderr)) return held('busy');
  const named = changes.map(({ path }) => path).filter((path) => result.stderr.includes(`'${path}'`));
  if (result.exitCode === EXIT_COLLISION && named.length > 0) return held('collision', named);
  throw gitFailure(holder ? 'checkout' : 'update-ref', result);
}

const EXIT_BUSY = 75;
const EXIT_COLLISION = 76;

// One process of its own does all the writing, so that it finishes even if Muster is killed. It holds git's index
// lock throughout, and works on a copy of the index that takes the real one's place only at the end.
const MOVE = `ref=$1 from=$2 to=$3 index=$4
trap '' HUP INT TERM PIPE
# An editor takes the lock for a moment whenever it looks at the status.
tries=0
until (set -C; : >"$index.lock") 2>/dev/null; do [ $((tries += 1)) -lt 5 ] || exit ${EXIT_BUSY}; sleep 0.1; done
rm -f "$index.muster.lock"
export GIT_INDEX_FILE="$index.muster"
trap 'rm -f "$index.muster" "$index.muster.lock" "$index.lock"' EXIT
step() { words=$("$@" 2>&1 </dev/null) || { printf '%s\\n' "$words" >&2; return 1; }; }
changed() { git diff-tree -r -z --no-renames --name-only --diff-filter="$1" "$from" "$to"; }

[ "$(git symbolic-ref -q HEAD)" = "$ref" ] || exit ${EXIT_BUSY}
step cp -p "$index" "$index.muster" || exit 1
git update-index -q --ignore-submodules --refresh >/dev/null 2>&1
step git read-tree -n -m -u "$from" "$to" || exit ${EXIT_COLLISION}
step git update-ref -m '${REFLOG}' "$ref" "$to" "$from" || exit 1
step git read-tree -m -u "$from" "$to" && step mv "$index.muster" "$index" && exit 0

git update-ref -m 'muster: take back a delivery that could not be checked out' "$ref" "$from" "$to"
case $words in *"Entry '"* | *'would be overwritten'*) exit ${EXIT_COLLISION};; esac
cp -p "$index" "$index.muster"
changed A | xargs -0 rm -f --
changed a | git checkout-index -q -f -z --stdin
exit 1`;

const moveWithCheckout = ({ checkout, state }: Holder, { branch, from, to }: Move) =>
  capture('/bin/sh', ['-c', MOVE, 'muster-deliver', `refs/heads/${branch}`, from, to, join(state, 'index')], {
    cwd: checkout.root,
    env: gitEnvironment(checkout, IN_ENGLISH),
  });
