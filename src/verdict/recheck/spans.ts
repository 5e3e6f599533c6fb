import { landingBegan } from '../../domain/delivery/events.ts';
import type { Unit, Work } from '../../domain/work/model.ts';
import { isOn, resolveCommit } from '../../host/git/objects.ts';
import { git } from '../../host/git/run.ts';
import type { Repository } from '../../host/git/types.ts';
import { counts } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { History } from './history.ts';

const LONGEST_BATCH = 1000;

/** The commit that the base stood at before the delivery that the unit was part of. */
async function startOfBatch(repository: Repository, state: Reader, { done }: Unit, parent: string) {
  const format = '--format=%H %(trailers:key=Muster-Unit,valueonly,separator=%x20)';
  const options = ['--first-parent', '--no-commit-header', `--max-count=${LONGEST_BATCH}`, format];
  const lines = (await git(repository, ['rev-list', ...options, parent, '--'])).split('\n');
  return lines
    .map((line) => line.split(' '))
    .find(([, id = '']) => state.get<Unit>(id)?.done?.tree !== done?.tree)?.[0];
}

/** Where a unit began, if a squash has folded it into one commit with a unit that it comes after. */
export function startBeforeSquash(unit: Unit, state: Reader) {
  const folded =
    unit.done?.pullRequest && unit.after.some((id) => state.get<Unit>(id)?.done?.commit === unit.done?.commit);
  return folded ? landingBegan.among(state.history(unit.id).filter(counts)).at(-1)?.data.parent : undefined;
}

/**
 * The gate saw a check fail where the work began, and pass on the tree that was delivered. Between those lie the commits
 * of other units, which may mend the same check, so an honest proof need not show on the unit's own commit and parent.
 */
export async function widerSpans(repository: Repository, state: Reader, history: History, unit: Unit, own: Work) {
  const starts = new Set([own.parent]);
  for (const start of [unit.proof?.parent, await startOfBatch(repository, state, unit, own.parent)])
    if (start && (await isOn(repository, start, own.parent))) starts.add(start);
  const squashed = startBeforeSquash(unit, state);
  if (squashed && (await resolveCommit(repository, squashed))) starts.add(squashed);

  const ends = new Set([own.commit]);
  const delivered = history.withTree.get(unit.done?.tree ?? '')?.at(-1);
  if (delivered && (await isOn(repository, own.commit, delivered))) ends.add(delivered);
  return [...ends].flatMap((commit) => [...starts].map((parent) => ({ parent, commit }))).slice(1);
}
