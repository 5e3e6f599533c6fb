import { approvalNotes } from '../../domain/briefs/views.ts';
import { deliveryApproved } from '../../domain/delivery/events.ts';
import { describeCriterion } from '../../domain/work/coverage.ts';
import type { Unit } from '../../domain/work/model.ts';
import { diffStat } from '../../host/git/diff.ts';
import type { Repository } from '../../host/git/types.ts';
import { digestOf } from '../../kernel/digest.ts';
import { count, indent, oneLine } from '../../kernel/text.ts';
import type { Draft } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';

/** Stands for exactly these patches under these terms, so that a yes cannot be spent on others. */
export const shownDigest = (units: Unit[]) =>
  digestOf(units.map(({ id, base, proof }) => [id, base, proof?.commit, proof?.terms]).sort()).slice(0, 12);

export const approvalsOf = (units: Unit[]): Draft[] =>
  units.flatMap(({ id, base, proof }) =>
    proof && base ? deliveryApproved(id, { terms: proof.terms, base, commit: proof.commit }) : [],
  );

/** What the owner should know of a unit beyond its criteria. */
export const remarksForOwner = ({ proof }: Unit) => [
  ...(proof?.exemptions ?? []).map(({ path, step }) => `Exempted from ${step}: ${path}`),
  ...(proof?.notes ?? []),
];

/** All that a yes is asked for. */
export async function describeDelivery(units: Unit[], state: Reader, repository: Repository) {
  const blocks = await Promise.all(
    units.map(async (unit) => {
      const stat = unit.proof && (await diffStat(repository, unit.proof.parent, unit.proof.commit));
      const size = stat ? ` (${count(stat.files, 'file')}, +${stat.added} -${stat.removed})` : '';
      const details = [
        ...unit.criteria.map((criterion) => describeCriterion(unit, criterion)),
        ...remarksForOwner(unit),
      ];
      return `${unit.id}  ${oneLine(unit.outcome)}${size}\n${indent(details.join('\n'), '    ')}`;
    }),
  );
  const brief = units[0]?.brief;
  return [...blocks, ...(brief ? approvalNotes(state, brief) : [])].join('\n');
}
