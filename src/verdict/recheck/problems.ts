import { projectOf } from '../../domain/project/model.ts';
import { roundsIn } from '../../domain/proof/views.ts';
import type { Unit, Work } from '../../domain/work/model.ts';
import { isAncestor, resolveCommit } from '../../host/git/objects.ts';
import type { Repository } from '../../host/git/types.ts';
import type { Reader } from '../../ledger/reader.ts';
import { isSigned } from '../../ledger/signature.ts';
import type { History } from './history.ts';

export interface Problem {
  /** `unavailable` says nothing against the unit: this clone cannot tell. */
  result: 'disagrees' | 'unavailable';
  code: string;
  criterion?: string | undefined;
  message: string;
  output?: string | undefined;
}

export const disagrees = (code: string, message: string, criterion?: string): Problem => ({
  result: 'disagrees',
  code,
  criterion,
  message,
});
export const unavailable = (code: string, message: string, criterion?: string): Problem => ({
  ...disagrees(code, message, criterion),
  result: 'unavailable',
});

export const short = (id: string) => id.slice(0, 7);

export function badSignatures({ id }: Unit, state: Reader) {
  const project = projectOf(state).identity ?? '';
  return roundsIn(state.history(id))
    .flatMap(({ receipts }) => receipts)
    .filter(
      ({ machine, signature, ...receipt }) =>
        !isSigned({ key: machine, value: signature }, 'receipt', project, receipt),
    )
    .map(({ step, criterion }) =>
      disagrees(
        'bad-signature',
        `The "${step}" receipt of ${criterion ?? 'the suite'} is not what its machine signed.`,
        criterion,
      ),
    );
}

/** What keeps the commits that the ledger names from being the unit's place on its base. */
export async function misplaced(repository: Repository, history: History, { done }: Unit, { parent, commit }: Work) {
  const { base, tree = '' } = done ?? {};
  for (const id of [commit, parent])
    if (!history.commits.has(id) && !(await resolveCommit(repository, id)))
      return unavailable(
        'commit-missing',
        `Commit ${short(id)} is not in this clone: it has not been pushed or fetched, the clone is shallow, or ${base} was rewritten.`,
      );
  if (!history.commits.has(commit))
    return history.exists
      ? disagrees(
          'not-on-base',
          `The ledger says that ${short(commit)} is on ${base}, and here it is not. If this clone is behind: git fetch`,
        )
      : unavailable('base-missing', `The branch ${base}, which it was delivered to, is not in this clone.`);
  if (parent === commit || !(await isAncestor(repository, parent, commit)))
    return disagrees('not-a-change', `${short(commit)} does not come after ${short(parent)}, as the ledger says.`);
  return history.withTree.has(tree)
    ? undefined
    : unavailable('tree-missing', `No commit of ${base} here has the tree ${short(tree)} that it was delivered in.`);
}
