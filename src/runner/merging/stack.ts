import type { Finding } from '../../domain/proof/finding.ts';
import type { Proof, Unit } from '../../domain/work/model.ts';
import { commitTree, resolveCommit } from '../../host/git/objects.ts';
import { applyChange } from '../../host/git/trees.ts';
import type { Repository } from '../../host/git/types.ts';

/** A unit that has passed the gate, with the open units that it stands on. */
export interface Member {
  unit: Unit;
  proof: Proof;
  needs: string[];
}

export interface Step extends Member {
  commit: string;
  tree: string;
}

/** Why a member is not in a stack: its own fault, a unit that it stands on being out, or its commit not being here. */
export type Left = Member & ({ findings: Finding[] } | { because: string } | { absent: true });

type Picked = { commit: string; tree: string } | { conflicts: string[] } | undefined;

const conflictIn = (paths: string[]): Finding => ({
  step: 'merge',
  code: 'conflict',
  remedy: 'repair',
  message: `It conflicts with work that came before it, in ${paths.slice(0, 20).join(', ')}.`,
  advice: 'Make the change again on top of that work, keeping both.',
  paths: paths.slice(0, 200),
});

/** A lane's branch is never kept as state: it is its members laid on the base, in order, and always comes out the same. */
export function createStacker(repository: Repository) {
  const picks = new Map<string, Promise<Picked>>();

  async function pickAfresh(onto: string, { unit, proof }: Member): Promise<Picked> {
    const applied = await applyChange(repository, { onto, base: proof.parent, commit: proof.commit }).catch(
      async (error) => {
        if (await resolveCommit(repository, proof.commit)) throw error;
      },
    );
    if (!applied) return undefined;
    if (applied.conflicts.length > 0) return { conflicts: applied.conflicts };
    return {
      tree: applied.tree,
      commit: await commitTree(repository, { tree: applied.tree, parent: onto, message: unit.outcome }),
    };
  }

  function pick(onto: string, member: Member) {
    const key = `${onto} ${member.proof.commit}`;
    const picked = picks.get(key) ?? pickAfresh(onto, member);
    picks.set(key, picked);
    return picked;
  }

  return async function stack(base: string, members: Member[]) {
    const steps = new Map<string, Step>();
    const left: Left[] = [];
    let tip = base;
    for (const member of members) {
      const because = member.needs.find((id) => !steps.has(id));
      const picked = because ? undefined : await pick(tip, member);
      if (because) left.push({ ...member, because });
      else if (!picked) left.push({ ...member, absent: true });
      else if ('conflicts' in picked) left.push({ ...member, findings: [conflictIn(picked.conflicts)] });
      else {
        steps.set(member.unit.id, { ...member, ...picked });
        tip = picked.commit;
      }
    }
    return { base, tip, steps: [...steps.values()], left };
  };
}
